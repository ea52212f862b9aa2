// Sends what is clicked or typed, and swaps in the markup that the server draws.

import * as completion from "./js/completion.js";
import * as controls from "./js/controls.js";
import * as copying from "./js/copying.js";
import * as forms from "./js/forms.js";
import * as map from "./js/map.js";
import * as outbox from "./js/outbox.js";
import * as posting from "./js/posting.js";
import * as screen from "./js/screen.js";
import * as session from "./js/session.js";
import * as table from "./js/table-screen.js";

for (const part of [session, controls, outbox, posting, forms, completion, copying, screen, map, table]) part.start();
