//! The line editor, on its own thread.

use std::borrow::Cow;
use std::fs::{self, OpenOptions};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::{io, thread};

use crossterm::event::{Event, KeyEvent};
use reedline::{
    Color, ColumnarMenu, EditCommand, EditMode, Emacs, ExternalOutput, FileBackedHistory,
    Highlighter, KeyCode, KeyModifiers, MenuBuilder, PromptEditMode, PromptHistorySearch, Reedline,
    ReedlineEvent, ReedlineMenu, ReedlineRawEvent, RepaintSignal, Signal, StyledText,
};

use super::completer::Completions;
use super::prompt::Prompt;
use crate::failure::Failure;
use crate::show::{self, Page};

const HISTORY_LINES: usize = 2000;
const MENU: &str = "completions";

/// How a line ended.
pub enum Typed {
    /// Enter.
    Line(String),
    /// Ctrl-C.
    Cancelled,
    /// Ctrl-D.
    Ended,
}

/// The shell's end of the editor.
pub struct Editor {
    shared: Shared,
    asks: mpsc::Sender<bool>,
    lines: tokio::sync::mpsc::UnboundedReceiver<io::Result<Signal>>,
    repaint: RepaintSignal,
    stop: Arc<AtomicBool>,
}

/// What both threads see. It plays each of the parts that reedline asks for.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Screen>>);

#[derive(Default)]
struct Screen {
    prompt: Prompt,
    /// Waiting to be printed above the line.
    above: Vec<String>,
    line_is_begun: bool,
}

impl Editor {
    /// Starts the thread, which ends when this is dropped.
    pub fn start(completions: Completions, history: Option<PathBuf>) -> Self {
        let (shared, stop) = (Shared::default(), Arc::new(AtomicBool::new(false)));
        let plain = || {
            Reedline::create()
                .with_highlighter(Box::new(shared.clone()))
                .with_external_printer(shared.clone())
                .with_break_signal(Arc::clone(&stop))
        };
        let mut for_dice = plain();
        let mut for_lines = plain()
            .with_edit_mode(Box::new(Keys::new(shared.clone())))
            .with_completer(Box::new(completions))
            .with_menu(ReedlineMenu::EngineCompleter(Box::new(
                ColumnarMenu::default().with_name(MENU).with_marker(""),
            )))
            .with_quick_completions(true)
            .with_partial_completions(true);
        // Without a file the history lasts for this run, which is no reason not to play.
        if let Some(history) = history.and_then(open_history) {
            for_lines = for_lines.with_history(Box::new(history));
        }
        let repaint = for_lines.repaint_signal();
        let ((asks, asked), (typed, lines)) =
            (mpsc::channel(), tokio::sync::mpsc::unbounded_channel());
        let prompt = shared.clone();
        thread::spawn(move || {
            for is_question in asked {
                let line = if is_question {
                    &mut for_dice
                } else {
                    &mut for_lines
                }
                .read_line(&prompt);
                let _ = for_lines.sync_history();
                let _ = typed.send(line);
            }
        });
        Self {
            shared,
            asks,
            lines,
            repaint,
            stop,
        }
    }

    /// Starts reading a line.
    pub fn ask(&self, prompt: Prompt) {
        let is_question = prompt.is_question;
        self.shared.lock().prompt = prompt;
        // If the thread has gone, `typed` says so.
        let _ = self.asks.send(is_question);
    }

    /// Prints above the line being typed, and changes its prompt.
    pub fn show(&self, page: Page, prompt: Prompt) {
        let mut screen = self.shared.lock();
        screen
            .above
            .extend(show::for_stdout(page.styled()).lines().map(str::to_owned));
        screen.prompt = prompt;
        self.repaint.request_repaint();
    }

    /// Waits for the line. Dropping the future loses nothing.
    pub async fn typed(&mut self) -> Result<Typed, Failure> {
        let signal = self.lines.recv().await.unwrap_or(Ok(Signal::CtrlD));
        // Whatever came too late for the editor must still come before what the line brings about.
        let late = std::mem::take(&mut self.shared.lock().above);
        crate::show::print_file(
            String::from_iter(late.into_iter().map(|line| line + "\n")).as_bytes(),
        )?;
        match signal {
            Ok(Signal::Success(line)) => Ok(Typed::Line(line)),
            Ok(Signal::CtrlD) => Ok(Typed::Ended),
            Ok(_) => Ok(Typed::Cancelled),
            Err(error) => Err(Failure::failed(format!(
                "Cannot read from the terminal: {error}."
            ))),
        }
    }

    /// Gives up the line, and waits until the terminal is itself again.
    pub async fn interrupt(&mut self) {
        self.stop.store(true, Relaxed);
        let _ = self.typed().await;
        let _ = crate::show::print_file(b"\n");
    }
}

/// Lines hold the referee's secrets, so only the user may read the file.
fn open_history(file: PathBuf) -> Option<FileBackedHistory> {
    fs::create_dir_all(file.parent()?).ok()?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(&file).ok()?;
    FileBackedHistory::with_file(HISTORY_LINES, file).ok()
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Screen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ExternalOutput for Shared {
    fn drain(&mut self) -> io::Result<Vec<String>> {
        Ok(std::mem::take(&mut self.lock().above))
    }
}

/// Highlights nothing: this is how reedline tells us what has been typed.
impl Highlighter for Shared {
    fn highlight(&self, line: &str, _: usize) -> StyledText {
        self.lock().line_is_begun = !line.is_empty();
        StyledText {
            buffer: vec![(Default::default(), line.to_owned())],
        }
    }
}

impl reedline::Prompt for Shared {
    fn render_prompt_left(&self) -> Cow<'_, str> {
        self.lock().prompt.text.clone().into()
    }

    fn render_prompt_right(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_indicator(&self, _: PromptEditMode) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_multiline_indicator(&self) -> Cow<'_, str> {
        "… ".into()
    }

    fn render_prompt_history_search_indicator(&self, search: PromptHistorySearch) -> Cow<'_, str> {
        format!("(search: {}) ", search.term).into()
    }

    fn get_prompt_color(&self) -> Color {
        Color::Default
    }
}

/// The usual keys, and a digit that answers the prompt. No line starts with one.
struct Keys {
    usual: Emacs,
    shared: Shared,
}

impl Keys {
    fn new(shared: Shared) -> Self {
        let mut bindings = reedline::default_emacs_keybindings();
        let complete = ReedlineEvent::UntilFound(vec![
            ReedlineEvent::Menu(MENU.to_owned()),
            ReedlineEvent::MenuNext,
        ]);
        bindings.add_binding(KeyModifiers::NONE, KeyCode::Tab, complete);
        Self {
            usual: Emacs::new(bindings),
            shared,
        }
    }

    fn answer(&self, key: char) -> Option<String> {
        let mut screen = self.shared.lock();
        // Keys that come in a burst are all read before the line is painted again.
        let is_first = !std::mem::replace(&mut screen.line_is_begun, true);
        let place = key.to_digit(10).filter(|_| is_first)?.checked_sub(1)?;
        screen.prompt.answers.get(place as usize).cloned()
    }
}

impl EditMode for Keys {
    fn parse_event(&mut self, event: ReedlineRawEvent) -> ReedlineEvent {
        let event = Event::from(event);
        if let Event::Key(KeyEvent {
            code: KeyCode::Char(key),
            modifiers: KeyModifiers::NONE | KeyModifiers::SHIFT,
            ..
        }) = event
            && let Some(line) = self.answer(key)
        {
            return ReedlineEvent::Multiple(vec![
                ReedlineEvent::Edit(vec![EditCommand::InsertString(line)]),
                ReedlineEvent::Submit,
            ]);
        }
        event
            .try_into()
            .map_or(ReedlineEvent::None, |event| self.usual.parse_event(event))
    }

    fn edit_mode(&self) -> PromptEditMode {
        self.usual.edit_mode()
    }
}
