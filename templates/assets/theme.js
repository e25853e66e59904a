// Runs before the first paint, so that a page never flashes in the wrong colours.
"use strict";

document.documentElement.classList.add("js");
try {
  const theme = localStorage.getItem("uncross-theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Without storage, the page follows the system.
}
