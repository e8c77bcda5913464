// Keys for a touch screen, in two halves: side by side under the screen, or one for each thumb.

const LAYERS = {
  lower: ["12345qwertasdfg⇧zxcv", "67890yuiophjkl⌫bnm?…"],
  upper: ["12345QWERTASDFG⇧ZXCV", "67890YUIOPHJKL⌫BNM?…"],
  signs: ["!@#$%-_=+\\[]{}|⇧`~<>", "^&*();:'\"/,.é?⌫üñö£…"],
};
const PADS = [["Esc", "▲", "Tab", "◄", "▼", "►"], ["Enter", "Space"]];
const SENDS = {
  "▲": "\x1b[A", "▼": "\x1b[B", "►": "\x1b[C", "◄": "\x1b[D", "⌫": "\x7f",
  Esc: "\x1b", Tab: "\t", Enter: "\r", Space: " ",
};
const KEY_NAMES = {
  "▲": "Up", "▼": "Down", "►": "Right", "◄": "Left", "⌫": "Backspace", "⇧": "Shift", "…": "Signs",
};
const REPEATING = "▲▼►◄⌫";
const REPEAT_AFTER = 350;
const REPEAT_EVERY = 110;

function addKeyboard(halves, send) {
  let layer = "lower";
  let repeat;
  const label = (button, key) => {
    button.dataset.key = key;
    button.textContent = key === "…" ? "#+" : key;
    button.ariaLabel = KEY_NAMES[key] ?? key;
  };
  const turnTo = (next) => {
    layer = next;
    halves.forEach((half, side) =>
      [...LAYERS[layer][side]].forEach((key, n) => label(half.children[n], key)),
    );
  };
  const press = (key) => {
    if (key === "⇧") return turnTo(layer === "upper" ? "lower" : "upper");
    if (key === "…") return turnTo(layer === "signs" ? "lower" : "signs");
    send(SENDS[key] ?? key);
    if (layer === "upper" || key === "Enter") turnTo("lower");
  };
  const hold = (key, wait) => {
    clearTimeout(repeat);
    press(key);
    if (REPEATING.includes(key)) repeat = setTimeout(hold, wait, key, REPEAT_EVERY);
  };
  halves.forEach((half, side) => {
    for (const key of [...LAYERS.lower[side], ...PADS[side]]) {
      const button = half.appendChild(document.createElement("button"));
      button.className = PADS[side].includes(key) ? "pad" : "";
      button.tabIndex = -1;
      label(button, key);
      button.onpointerdown = (event) => {
        event.preventDefault();
        hold(button.dataset.key, REPEAT_AFTER);
      };
      button.onpointerup = button.onpointercancel = button.onpointerleave = () =>
        clearTimeout(repeat);
    }
    half.oncontextmenu = (event) => event.preventDefault();
  });
}
