// Copies a server's read-only tools. If the browser refuses the clipboard, it selects them.
(() => {
  const names = document.getElementById("allowed");
  const control = document.querySelector(".copy");
  const button = control?.querySelector("button");
  const status = control?.querySelector("[role=status]");
  if (!names || !control || !button || !status) return;

  control.removeAttribute("hidden");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(names.textContent ?? "");
      status.textContent = button.dataset.done ?? "";
    } catch {
      names.closest("details")?.setAttribute("open", "");
      getSelection()?.selectAllChildren(names);
      status.textContent = button.dataset.failed ?? "";
    }
  });
})();
