import DOMPurify from "dompurify";

/** Keeps tables, text and embedded images; drops what could run, restyle the page or fetch. */
export function sanitise(html: string): DocumentFragment {
  const fragment = DOMPurify.sanitize(html, {
    ALLOWED_TAGS: `b blockquote br caption code dd details div dl dt em h3 h4 h5 hr i img li ol p
      pre small span strong sub summary sup table tbody td tfoot th thead tr ul`.split(/\s+/),
    ALLOWED_ATTR: "alt class colspan height open rowspan scope src tabindex width".split(" "),
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  }) as DocumentFragment;
  // The fragment is still in an inert document, where an image is not fetched.
  for (const image of fragment.querySelectorAll("img")) {
    if (!image.getAttribute("src")?.startsWith("data:image/")) image.remove();
  }
  for (const styled of fragment.querySelectorAll("[class]")) {
    styled.classList.remove(...[...styled.classList].filter((name) => name.startsWith("md-")));
  }
  return fragment;
}
