const endpoints = document.getElementById("endpoints");
const darkness = matchMedia("(prefers-color-scheme: dark)");
const followDarkness = () => document.documentElement.classList.toggle("dark-mode", darkness.matches);
darkness.addEventListener("change", followDarkness);
followDarkness();

SwaggerUIBundle({
  domNode: endpoints,
  url: endpoints.dataset.schema,
  defaultModelsExpandDepth: -1,
  validatorUrl: null, // By default it sends the schema's address to swagger.io.
  // Without cookies, so that a request does here what its curl line does in a terminal.
  requestInterceptor: (request) => Object.assign(request, { credentials: "omit" }),
});
