const domNode = document.querySelector("#reference");

// Swagger UI's dark theme follows a class, and not the reader's own setting.
const night = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", night.matches);
night.addEventListener("change", followTheme);
followTheme();

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  // So that someone who is signed in can try any route with no token.
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = domNode.dataset.csrf;
    return request;
  },
});
