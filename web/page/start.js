// This file is in old JavaScript, so that any browser can say what is wrong.
(function () {
  function say(text) {
    document.getElementById("trouble").textContent = text;
  }
  if (location.protocol === "file:") {
    return say("This page must come from a web server. In its folder, run: python -m http.server");
  }
  if (!window.WebAssembly || !window.Worker || !window.DecompressionStream || !window.structuredClone) {
    return say(
      "This browser is too old for this page, or has WebAssembly turned off. " +
        "Please use a recent Chrome, Edge, Firefox or Safari."
    );
  }
  var script = document.createElement("script");
  script.type = "module";
  script.src = "main.js";
  script.onerror = function () {
    say("A part of this page did not load. Check your connection, and load the page again.");
  };
  document.body.appendChild(script);
})();
