//! Using a page as a person does, by the words on it, and checking that anyone could.

use fantoccini::Locator;
use serde_json::json;

use crate::browser::Browser;
use crate::eventually;

/// Marks the first control in view whose text, or whose label's, starts with some words. An open dialog or
/// menu hides the rest.
const AIM: &str = r#"
    const [within, kinds, words] = arguments;
    document.querySelector("[data-aim]")?.removeAttribute("data-aim");
    const top = document.querySelector("dialog[open], :popover-open");
    const places = top ? [top] : [...document.querySelectorAll(within)];
    const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim().toLowerCase();
    const names = (it) => [it.getAttribute("aria-label"), ...[...(it.labels ?? [])].map((label) => label.textContent), it.matches("select") ? null : it.textContent];
    const found = places.flatMap((place) => [...place.querySelectorAll(kinds)])
        .find((it) => it.checkVisibility() && names(it).some((name) => tidy(name).startsWith(tidy(words))));
    if (!found || found.closest(".settling, .pressed, [aria-busy], [aria-disabled=true]")) return (top ?? document.body).innerText;
    const { x, y, width, height } = found.getClientRects()[0];
    if (!found.contains(document.elementFromPoint(x + width / 2, y + height / 2))) {
        found.scrollIntoView({ block: "center" });
        // It may now be where the last press was, which takes no other for a while.
        return new Promise((done) => setTimeout(() => done("out of view, or covered"), 1600));
    }
    found.setAttribute("data-aim", "");
    return "";
"#;

/// What is wrong with the page, a line each.
const INSPECT: &str = r#"
    const done = arguments[0];
    const faults = [];
    const jargon = document.body.innerText.match(/.*(`|(^|\s)--[a-z]).*/m);
    if (jargon) faults.push(`a flag or a backquote: ${jargon[0]}`);
    for (const part of document.querySelectorAll("html, main, dialog[open]")) {
        if (part.scrollWidth > part.clientWidth + 1) faults.push(`${part.tagName} is wider than the screen`);
    }
    // A control is dimmed for a moment after it moves.
    axe.run({ exclude: [".settling", "[aria-busy]"] }, { resultTypes: ["violations"] }).then(({ violations }) => {
        for (const { id, impact, nodes } of violations) {
            if (["serious", "critical"].includes(impact)) faults.push(`${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
        }
        done(faults.join("\n"));
    });
"#;

impl Browser {
    async fn with(
        &self,
        within: &str,
        kinds: &str,
        words: &str,
        deed: impl AsyncFn(fantoccini::elements::Element) -> Result<(), fantoccini::error::CmdError>,
    ) {
        let attempt = async || {
            let aimed = self
                .page
                .execute(AIM, vec![json!(within), json!(kinds), json!(words)])
                .await?;
            match aimed.as_str() {
                Some("") => deed(self.page.find(Locator::Css("[data-aim]")).await?)
                    .await
                    .map(|()| String::new()),
                seen => Ok(seen.unwrap_or("nothing").to_owned()),
            }
        };
        let look = async || attempt().await.unwrap_or_else(|error| error.to_string());
        eventually(&format!("“{words}” in {within}"), look, str::is_empty).await;
    }

    /// Presses the button, link or tick box that says this.
    pub async fn tap(&self, words: &str) {
        self.tap_in("body", words).await;
    }

    pub async fn tap_in(&self, within: &str, words: &str) {
        let kinds = "button, a, summary, [type=checkbox], [type=radio]";
        self.with(within, kinds, words, async |it| it.click().await)
            .await;
    }

    /// Fills in the field with this label, or picks from it.
    pub async fn fill(&self, within: &str, label: &str, text: &str) {
        self.with(within, "input, select, textarea", label, async |field| {
            if !field.tag_name().await?.eq_ignore_ascii_case("select") {
                field.clear().await?;
                return field.send_keys(text).await;
            }
            let option = format!(".//option[starts-with(normalize-space(.), {text:?})]");
            field.select_by(Locator::XPath(&option)).await
        })
        .await;
    }

    /// Goes to a screen by the menu.
    pub async fn visit(&self, screen: &str) {
        self.run("document.body.dataset.left = ''").await;
        self.tap("Menu").await;
        self.tap(screen).await;
        self.lacks("body[data-left]").await;
        self.shows("main", "").await;
    }

    pub async fn drawn(&self) -> u64 {
        let drawn = self
            .run("return document.querySelector('[data-drawn]').dataset.drawn")
            .await;
        drawn.parse().unwrap_or(0)
    }

    /// Does something, and waits until the page has been drawn again for it.
    pub async fn logs(&self, deed: impl Future<Output = ()>) -> u64 {
        let before = self.drawn().await;
        deed.await;
        let look = async || match self.drawn().await > before {
            true => String::new(),
            false => self.run("return document.body.innerText").await + ".",
        };
        eventually("a commit", look, str::is_empty).await;
        self.drawn().await
    }

    pub async fn does(&self, label: &str) {
        self.logs(self.tap_in("main", label)).await;
    }

    /// Opens a folded form, fills it in and sends it.
    pub async fn unfolds(&self, label: &str, answers: &[(&str, &str)]) {
        let form = ".steps > details[open] form";
        self.tap_in("main", label).await;
        for (field, text) in answers {
            self.fill(form, field, text).await;
        }
        self.logs(self.click(&format!("{form} .primary"))).await;
    }

    pub async fn has(&self, selector: &str) -> bool {
        self.run(&format!(
            "return String(document.querySelector({selector:?}) !== null)"
        ))
        .await
            == "true"
    }

    /// Fails if axe-core finds anything serious, the page is too wide, or it speaks like a command line.
    pub async fn inspect(&self) {
        let axe = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../.ci/js/node_modules/axe-core/axe.min.js"
        );
        let axe = std::fs::read_to_string(axe).expect("`npm ci --prefix .ci/js` has been run");
        if self.run("return typeof axe").await == "undefined" {
            self.run(&axe).await;
        }
        let faults = self.page.execute_async(INSPECT, Vec::new()).await.unwrap();
        assert_eq!(faults, "", "at {}", self.page.current_url().await.unwrap());
    }

    /// Whether all that `selector` picks is on the screen, clear of the bars, with no scrolling.
    pub async fn has_in_view(&self, selector: &str) -> bool {
        let script = format!(
            "const {{ top, bottom }} = document.querySelector('main').getBoundingClientRect();
            const all = [...document.querySelectorAll({selector:?})].filter((it) => it.checkVisibility()).map((it) => it.getBoundingClientRect());
            return String(all.length > 0 && all.every((it) => it.top >= top && it.bottom <= bottom));"
        );
        self.run(&script).await == "true"
    }
}
