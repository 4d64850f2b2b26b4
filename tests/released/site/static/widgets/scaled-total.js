for (const widget of document.querySelectorAll(".scaled-total")) {
  const amounts = await (await fetch(widget.dataset.url)).json();
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  const slider = widget.querySelector("input");
  slider.addEventListener("input", () => {
    widget.querySelector("output").value = (total * slider.value).toLocaleString(document.documentElement.lang);
  });
  slider.disabled = false;
}
