// An xterm.js of 24 rows that fills the stage. It keeps the screen, the keyboard, the mouse and the
// cursor; its text is transparent, over a canvas that shows the same cells without seams.

const COLUMNS = 80;
const ROWS = 24;
const LEGIBLE = 12.5; // this and the next are sizes of type, in pixels
const TINY = 3;
const ROWS_UNDER_CURSOR = 2; // kept in view, for a question's clock or why an answer was refused
const BLINK_TIME = 500;
const byId = (id) => document.getElementById(id);
const stage = byId("stage");
const screenBox = byId("screen");
const smallWindow = matchMedia("(max-width: 559px)"); // 80 columns would be under 7 pixels each
const touch = matchMedia("(pointer: coarse)");

// xterm.js makes style elements as it opens, and has no option for the nonce that the content policy
// asks of them. So it opens off the page, where no policy applies, and they get the nonce there.
function openWithNonce(terminal) {
  const { nonce } = document.querySelector("script");
  screenBox.remove();
  terminal.open(screenBox);
  for (const style of screenBox.querySelectorAll("style")) style.nonce = nonce;
  stage.prepend(screenBox);
}

function cellsOf(terminal, y, blinkedOff) {
  const buffer = terminal.buffer.active;
  const line = buffer.getLine(buffer.viewportY + y);
  const inVgaOrder = (ansi) => [0, 4, 2, 6, 1, 5, 3, 7][ansi & 7] | (ansi & 8);
  return Array.from({ length: terminal.cols }, (_, x) => {
    const cell = line.getCell(x);
    const ink = (cell.isFgDefault() ? 7 : inVgaOrder(cell.getFgColor())) | (cell.isBold() ? 8 : 0);
    const paper = cell.isBgDefault() ? 0 : inVgaOrder(cell.getBgColor());
    return [blinkedOff && cell.isBlink() ? "" : cell.getChars(), VGA[ink], VGA[paper]];
  });
}

// Without xterm.js it offers plain text, and throws, so that the page goes no further.
function openTerminal(options) {
  if (!window.Terminal) {
    byId("no-terminal").hidden = false;
    throw new Error("xterm.js did not load");
  }
  byId("xterm-styles").media = "all";
  const terminal = new Terminal({
    cols: COLUMNS,
    rows: ROWS,
    scrollback: 0,
    fontFamily: FONT,
    fontSize: 1, // `fit` always changes this, and so has the font measured on the page
    cursorStyle: "underline",
    cursorInactiveStyle: "underline",
    theme: { background: VGA[0], foreground: VGA[7], cursor: VGA[15] },
    ...options,
  });
  openWithNonce(terminal);
  const grid = screenBox.querySelector(".xterm-screen");
  const canvas = document.createElement("canvas");
  grid.prepend(canvas);

  let pen = penFor(canvas, terminal.cols, ROWS);
  let painted = [];
  let blinkedOff = false;
  const paint = (first = 0, last = ROWS - 1) => {
    for (let y = first; y <= last; y++) {
      const cells = cellsOf(terminal, y, blinkedOff);
      const look = cells.join();
      if (look !== painted[y]) paintRow(pen, y, cells);
      painted[y] = look;
    }
  };
  let shownRow;
  const showCursor = () => {
    shownRow = terminal.buffer.active.cursorY;
    const bottom = ((shownRow + 1 + ROWS_UNDER_CURSOR) * grid.offsetHeight) / ROWS;
    if (getComputedStyle(stage).overflowY === "auto") stage.scrollTop = bottom - stage.clientHeight;
  };
  // The screen is fitted by the size of its font, since under a CSS scale xterm.js would misplace
  // clicks. Where the styles let the stage scroll, it does so before the type is too small to read.
  const fit = () => {
    const room = stage.getBoundingClientRect();
    screenBox.dataset.columns = terminal.cols;
    if (!room.width) return; // it is hidden
    const { overflowX, overflowY } = getComputedStyle(stage);
    const [leastAcross, leastDown] = [overflowX, overflowY].map((way) => (way === "auto" ? LEGIBLE : TINY));
    let size = Math.min(
      Math.max(room.width / terminal.cols / 0.55, leastAcross),
      Math.max(room.height / ROWS, leastDown),
    );
    const isTooLarge = () =>
      (grid.offsetWidth > room.width && size > leastAcross) || (grid.offsetHeight > room.height && size > leastDown);
    terminal.options.fontSize = size;
    while (isTooLarge()) terminal.options.fontSize = size *= 0.99;
    showCursor();
    pen = penFor(canvas, terminal.cols, ROWS);
    painted = [];
    paint();
  };
  terminal.onRender(({ start, end }) => paint(start, end));
  terminal.onCursorMove(() => terminal.buffer.active.cursorY !== shownRow && showCursor());
  terminal.onResize(fit);
  new ResizeObserver(fit).observe(stage);
  if (!matchMedia("(prefers-reduced-motion)").matches) {
    setInterval(() => {
      blinkedOff = !blinkedOff;
      paint();
    }, BLINK_TIME);
  }
  return terminal;
}
