// The page of a result card.

addCopy(
  document.getElementById("copy"),
  () => `${document.getElementById("card").textContent}\n${location.href}`,
);
