const domNode = document.querySelector("#reference");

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
