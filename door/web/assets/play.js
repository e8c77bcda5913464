// Joins the line to the terminal or the transcript, and to the buttons and the field under them.

const NARROW_COLUMNS = 40;
const LEAST_HEIGHT = 300; // pixels, under which the page scrolls instead of shrinking
const plainPage = new URLSearchParams(location.search).has("plain");
const [main, notice, stay, spare] = ["play", "notice", "stay", "spare"].map(byId);
const site = new URL(".", location).href;
const redial = notice.querySelector("button");
const firstControls = { display: plainPage ? "plain" : "", buttons: [], typing: plainPage };
let controls = firstControls;
let terminal;
let columns; // what the terminal has, or will have once it has drawn all that came before
let speaker;

function beep() {
  speaker ??= new AudioContext();
  speaker.resume();
  const tone = new OscillatorNode(speaker, { type: "square", frequency: 880 });
  tone.connect(new GainNode(speaker, { gain: 0.03 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.08);
}

const send = (text) => line.send(text);
const isPlain = () => controls.display === "plain";
const columnsThatFit = () => (smallWindow.matches ? NARROW_COLUMNS : COLUMNS);
const transcript = addTranscript(beep);
const entry = addEntry(send, transcript.expectEcho);
const showButtons = addButtons((key) => {
  entry.clear();
  send(codeOf(key));
});
const slips = guardAgainstSlips();

addCopy(byId("copy"), () => controls.copy);

function makeTerminal() {
  columns = columnsThatFit();
  const made = openTerminal({ cols: columns });
  if (touch.matches) made.textarea.inputMode = "none"; // the field brings up a phone's keyboard
  made.textarea.ariaLabel = "The board's screen. Shift+Tab leaves it, for a plain text display.";
  made.attachCustomKeyEventHandler(({ key, shiftKey }) => !(key === "Tab" && shiftKey));
  made.onData(send);
  made.onBell(beep);
  addTaps(made, send);
  return made;
}

// The screen is cleared first, or xterm.js would fold its rows and leave them all one too low. The
// board draws it again for the new display.
function setColumns(wanted) {
  if (wanted === columns) return;
  columns = wanted;
  terminal.write("\x1b[m\x1b[2J\x1b[H", () => terminal.resize(wanted, ROWS));
}

function takeKeys() {
  (byId("entry").hidden ? terminal : entry.field).focus();
}

function arrange() {
  const spareKeys = spare.ariaPressed === "true";
  const hadKeys = [document.body, entry.field, terminal?.textarea].includes(document.activeElement);
  main.classList.toggle("plain", isPlain());
  byId("copy").hidden = !controls.copy;
  if (!isPlain()) {
    terminal ??= makeTerminal();
    setColumns({ wide: COLUMNS, narrow: NARROW_COLUMNS }[controls.display] ?? columnsThatFit());
  }
  // The field has an Enter of its own, and the page a Copy button.
  const offered = controls.buttons.filter(
    ({ key }) => !(controls.typing && key === "enter") && !(controls.copy && key === "c"),
  );
  showButtons(spareKeys ? SPARE_BUTTONS : offered, Boolean(controls.typing));
  entry.show(isPlain() || (touch.matches && (controls.typing || spareKeys)), controls);
  if (hadKeys && byId("entry").hidden) terminal.focus();
}

function sayOfLine(words) {
  const status = notice.querySelector("[role=status]");
  if (status.textContent !== words) status.textContent = words;
  redial.hidden = !words;
}

stay.checked = staysSignedIn();
arrange();
const line = openLine(JSON.parse(main.dataset.line), {
  state: () => ({ size: [columnsThatFit(), ROWS], plain: plainPage, stay: stay.checked, site }),
  opened() {
    const hadKeys = [document.body, redial].includes(document.activeElement);
    sayOfLine("");
    main.dataset.state = "up";
    transcript.breakOff();
    terminal?.write("\x1bc");
    entry.clear();
    controls = firstControls;
    arrange();
    if (hadKeys) takeKeys();
  },
  bytes(data) {
    slips.heard();
    (isPlain() ? transcript : terminal).write(data);
  },
  copy: () => byId("copy").click(),
  controls(offered) {
    controls = offered;
    slips.changed();
    arrange();
  },
  signedIn: (yes) => main.classList.toggle("signed-in", yes),
  down(words, redialling) {
    sayOfLine(words);
    main.dataset.state = redialling ? "redialling" : "down";
    redial.textContent = redialling ? "Try now" : "Reconnect";
    showButtons([], false);
    // The button gets the focus late, or a key meant for the game would wipe the board's last words.
    if (!redialling) setTimeout(() => main.dataset.state === "down" && redial.focus(), 1000);
  },
});

redial.onclick = line.dial;
stay.onchange = line.stayChanged;
onstorage = () => {
  if (tabStore.token) stay.checked = staysSignedIn(); // another tab has changed it
};
// After a mouse, the keys go back to the game. After a keyboard, the focus stays where it was put.
document.onclick = ({ detail }) => {
  if (detail && !touch.matches && !isPlain()) takeKeys();
};
spare.onpointerdown = (event) => event.preventDefault(); // the focus stays where it is
spare.onclick = () => {
  spare.ariaPressed = String(spare.ariaPressed !== "true");
  arrange();
};
smallWindow.onchange = line.report;
// A phone lays its keyboard over the page, so the page makes room.
visualViewport.onresize = () => {
  const height = visualViewport.height * visualViewport.scale;
  const covered = height < 0.8 * document.documentElement.clientHeight;
  document.body.classList.toggle("covered", covered);
  document.body.style.height = covered ? `${Math.max(height, LEAST_HEIGHT)}px` : "";
  if (covered && height >= LEAST_HEIGHT) scrollTo(0, 0);
};
for (const link of document.querySelectorAll("header a")) {
  if (link.matches(".board, [aria-current]")) link.removeAttribute("href");
  else link.target = "_blank"; // leaving the page would drop the line
}
