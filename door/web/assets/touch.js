// A touch screen's large buttons, and taps on the screen itself.

const KEY_CODES = {
  up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D", home: "\x1b[H", end: "\x1b[F",
  pgup: "\x1b[5~", pgdn: "\x1b[6~", centre: "\x1b[E", insert: "\x1b[2~", delete: "\x1b[3~",
  backspace: "\x7f", enter: "\r", tab: "\t", esc: "\x1b",
  f1: "\x1bOP", f2: "\x1bOQ", f3: "\x1bOR", f4: "\x1bOS",
};
const ARROW_NAMES = { left: "Left", up: "Up", down: "Down", right: "Right" };
const LEAVING_KEYS = ["q", "esc"];
// The Keyboard button shows these, in case a screen needs a key that it does not name.
const SPARE_BUTTONS = [
  ...Object.entries(ARROW_NAMES).map(([key, label]) => ({ key, label, repeats: true })),
  ...["Enter", "Tab", "Esc"].map((label) => ({ key: label.toLowerCase(), label })),
  { key: " ", label: "Space" },
];
const REPEAT_AFTER = 220;
const REPEAT_EVERY = 75;
const LONG_PRESS = 450;
const SLIP = 12; // pixels that a finger may move in a tap

function codeOf(key) {
  if (key.startsWith("ctrl-")) return String.fromCharCode(key.charCodeAt(5) & 31);
  return KEY_CODES[key] ?? key;
}

// Returns a function that shows a screen's buttons. Each finger holds a button of its own.
function addButtons(press) {
  const [pad, left, right, leave] = ["buttons", "left-keys", "right-keys", "leave"].map(byId);
  const held = new Map(); // by pointer
  const release = (pointer) => {
    clearTimeout(held.get(pointer)?.timer);
    held.delete(pointer);
  };
  const hold = (pointer, key, wait) => {
    held.set(pointer, { key, timer: setTimeout(hold, wait, pointer, key, REPEAT_EVERY) });
    press(key);
  };
  const steers = ({ key, repeats }) => repeats && key in ARROW_NAMES;
  const make = (offered) => {
    const { key, label, repeats } = offered;
    const button = Object.assign(document.createElement("button"), { type: "button" });
    Object.assign(button.dataset, { key, repeats: repeats ? "yes" : "" });
    if (steers(offered)) Object.assign(button, { className: `arrow ${key}`, ariaLabel: ARROW_NAMES[key] });
    else button.textContent = label;
    let pressOnLift = false;
    // A game's button acts as the finger lands. Leaving waits for it to lift, and so can be undone.
    button.onpointerdown = (event) => {
      event.preventDefault(); // the focus stays where it is
      pressOnLift = LEAVING_KEYS.includes(key);
      release(event.pointerId);
      if (repeats) hold(event.pointerId, key, REPEAT_AFTER);
      else if (!pressOnLift) press(key);
    };
    // A click with no detail is a keyboard's or a screen reader's.
    button.onclick = ({ detail }) => {
      if (pressOnLift || !detail) press(key);
    };
    return button;
  };
  for (const kind of ["pointerup", "pointercancel"]) {
    addEventListener(kind, ({ pointerId }) => release(pointerId));
  }
  addEventListener("blur", () => [...held.keys()].forEach(release));
  pad.oncontextmenu = (event) => event.preventDefault();

  return (buttons, typing) => {
    for (const [pointer, { key }] of held) {
      if (!buttons.some((each) => each.key === key && each.repeats)) release(pointer);
    }
    const leaving = buttons.length > 1 && buttons.findLast(({ key }) => LEAVING_KEYS.includes(key));
    // While there is text to type, the field matters most, and a button or two stand aside.
    const small = buttons.filter((each) => (typing && buttons.length <= 2) || each === leaving || each.key === "?");
    const large = buttons.filter((each) => !small.includes(each));
    const arrows = large.filter(steers);
    const others = large.filter((each) => !steers(each));
    const forLeft = arrows.length ? arrows : others.splice(0, others.length >> 1);
    pad.dataset.arrows = arrows.map(({ key }) => key).sort().join(" ");
    pad.classList.toggle("bare", typing && !others.length && !forLeft.length);
    pad.classList.toggle("crowded", others.length + (arrows.length ? others.length : forLeft.length) > 8);
    left.replaceChildren(...forLeft.map(make));
    right.replaceChildren(...others.map(make));
    leave.replaceChildren(...small.map(make));
  };
}

// A tap is a click, and a long press a right click, as xterm would report them.
function addTaps(terminal, send) {
  let finger = null;
  const click = (button) => {
    const grid = screenBox.querySelector(".xterm-screen").getBoundingClientRect();
    const column = Math.ceil(((finger.x - grid.left) / grid.width) * terminal.cols);
    const row = Math.ceil(((finger.y - grid.top) / grid.height) * terminal.rows);
    if (terminal.modes.mouseTrackingMode !== "none") send(`\x1b[<${button};${column};${row}M`);
    if (button) navigator.vibrate?.(15);
    forget();
  };
  const forget = () => {
    clearTimeout(finger?.timer);
    finger = null;
  };
  screenBox.onpointerdown = ({ pointerType, isPrimary, x, y }) => {
    forget();
    if (pointerType === "touch" && isPrimary) finger = { x, y, timer: setTimeout(click, LONG_PRESS, 2) };
  };
  screenBox.onpointermove = ({ x, y }) => finger && Math.hypot(x - finger.x, y - finger.y) > SLIP && forget();
  screenBox.onpointerup = () => finger && click(0);
  screenBox.onpointercancel = forget;
  // Without this, the browser would follow each tap with a click of its own.
  screenBox.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  screenBox.oncontextmenu = (event) => {
    if (terminal.modes.mouseTrackingMode !== "none") event.preventDefault();
  };
}
