// A Copy button. `navigator.clipboard` needs HTTPS, which many boards lack.

function addCopy(button, text) {
  button.onclick = () => {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text());
      event.preventDefault();
      event.stopPropagation(); // the terminal would put its own selection there
    };
    addEventListener("copy", fill, true);
    button.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
    removeEventListener("copy", fill, true);
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };
}
