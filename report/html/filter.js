"use strict";
const filter = document.getElementById("filter");
if (filter) {
  const [search, severity, count] = filter.children;
  const findings = Array.from(document.querySelectorAll(".finding"), (element) => ({ element, text: element.textContent.toLowerCase() }));
  const apply = () => {
    const wanted = search.value.trim().toLowerCase();
    for (const { element, text } of findings) {
      element.hidden = !text.includes(wanted) || (severity.value !== "" && !element.classList.contains(severity.value));
    }
    count.value = findings.filter(({ element }) => !element.hidden).length + " of " + findings.length;
  };
  filter.addEventListener("input", apply);
  filter.hidden = false;
  apply();
}
