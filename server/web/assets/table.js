// Sends what is clicked or typed, and swaps in the markup that the server draws.

import * as controls from "./js/controls.js";
import * as map from "./js/map.js";
import * as outbox from "./js/outbox.js";
import * as screen from "./js/screen.js";
import * as session from "./js/session.js";
import * as table from "./js/table-screen.js";
import * as uploads from "./js/uploads.js";

for (const part of [session, controls, outbox, uploads, screen, map, table]) part.start();
