// The field for typing: a phone's way to its own keyboard, and the plain display's command line.

// Under a screen, each change is sent at once, as the keys that would make it. A phone's keyboard
// rewrites whole words and names no keys, so changes are found by comparing.
function addEntry(send, onLine) {
  const form = byId("entry");
  const field = form.querySelector("input");
  let sent = [];
  let wholeLines = false;
  const clear = () => {
    field.value = "";
    sent = [];
  };
  field.oninput = () => {
    if (wholeLines) return;
    const typed = [...field.value];
    let same = 0;
    while (same < sent.length && sent[same] === typed[same]) same++;
    send(KEY_CODES.backspace.repeat(sent.length - same) + typed.slice(same).join(""));
    sent = typed;
  };
  field.onkeydown = ({ key }) => {
    if (wholeLines) return;
    if (key === "Backspace" && !field.value) send(KEY_CODES.backspace); // the screen began with text
    if (key === "Escape") {
      send(KEY_CODES.esc);
      clear();
    }
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (wholeLines) onLine();
    send((wholeLines ? field.value : "") + KEY_CODES.enter);
    clear();
    field.focus();
  };
  return {
    field,
    clear,
    show(wanted, { display, masked, prompt }) {
      const type = masked ? "password" : "text";
      // What was typed ahead in the plain display is kept, unless it was a password.
      if (!wanted || (type !== field.type && (display !== "plain" || !masked))) clear();
      wholeLines = display === "plain";
      field.type = type;
      field.autocomplete = masked ? "current-password" : "off";
      const label = prompt || (masked ? "Password" : wholeLines ? "Command" : "Type here");
      form.querySelector("label").textContent = label;
      field.placeholder = wholeLines ? "" : label;
      const appears = wanted && form.hidden;
      form.hidden = !wanted;
      if (appears) field.focus();
    },
  };
}
