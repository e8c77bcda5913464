// The plain display, as text that a screen reader reads out as it comes.

const MOST_LINES = 500;

function addTranscript(beep) {
  const log = byId("transcript");
  const decoder = new TextDecoder();
  let open = null; // the line that has not ended yet, which is the prompt
  let echoing = false;

  const add = (text) => {
    open ??= log.appendChild(Object.assign(document.createElement("p"), { className: "unseen" }));
    const part = open.appendChild(document.createElement("span"));
    part.textContent = text;
    if (echoing) Object.assign(part, { className: "typed", ariaHidden: "true" }); // heard as typed
  };
  const endLine = () => {
    if (!open) add("");
    open.className = "";
    [open, echoing] = [null, false];
  };
  return {
    expectEcho: () => (echoing = true),
    breakOff: () => open && endLine(),
    write(bytes) {
      const text = decoder.decode(bytes, { stream: true });
      if (text.includes("\x07")) beep();
      text.split("\n").forEach((piece, n) => {
        if (n) endLine();
        const words = piece.replace(/\p{Cc}/gu, "");
        if (words) add(words);
      });
      while (log.childElementCount > MOST_LINES) log.firstChild.remove();
      log.scrollTop = log.scrollHeight;
    },
  };
}
