// Measures the texts that a page shows. See `texts` in browser.py.
() => {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const known = new Map();
  // The luminance of some colours, each painted over the last.
  const luminance = (layers) => {
    const key = layers.join();
    if (known.has(key)) return known.get(key);
    for (const [colour, alpha] of [["white", 1], ...layers]) {
      Object.assign(pixel, { fillStyle: colour, globalAlpha: alpha }).fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data]
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return known.set(key, 0.2126 * red + 0.7152 * green + 0.0722 * blue).get(key);
  };
  const lineage = (element) => (element ? [...lineage(element.parentElement), element] : []);
  const paint = (shape) => {
    const { fill, fillOpacity, opacity } = getComputedStyle(shape);
    return [fill, fillOpacity * opacity];
  };
  const shapesUnder = (text) => {
    text.scrollIntoView({ block: "center" });
    const { x, y, width, height } = text.getBoundingClientRect();
    const stack = document.elementsFromPoint(x + width / 2, y + height / 2);
    return stack.slice(stack.indexOf(text) + 1).filter((one) => one instanceof SVGGeometryElement)
      .reverse().map(paint).filter(([fill]) => fill !== "none");
  };

  const [found, seen] = [[], new Set()];
  for (const element of document.body.querySelectorAll("*")) {
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const nodes = [...element.childNodes].filter((node) => node instanceof Text);
    const own = nodes.map((node) => node.data).join("").trim();
    const drawn = element instanceof SVGElement;
    // Finding what lies under a drawn text is slow, and one of each sort will do.
    if (drawn && own) {
      const sort = lineage(element).map((one) => one.getAttribute("class")).join();
      if (seen.has(sort)) continue;
      seen.add(sort);
    }
    for (const [text, part] of [[own, null], [element.dataset.number, "::before"]]) {
      if (!text) continue;
      const style = getComputedStyle(element, part);
      const styles = lineage(element).map((one) => getComputedStyle(one));
      const behind = styles.map((one) => [one.backgroundColor, 1]);
      if (drawn) behind.push(...shapesUnder(element));
      const ink = [drawn ? style.fill : style.color, styles.reduce((all, one) => all * one.opacity, 1)];
      const [dark, light] = [luminance(behind), luminance([...behind, ink])].sort((a, b) => a - b);
      const size = parseFloat(style.fontSize) * (drawn ? element.getScreenCTM().d : 1);
      const kind = `${element.localName}.${element.getAttribute("class") ?? ""}`;
      found.push({ text, kind, size, contrast: (light + 0.05) / (dark + 0.05) });
    }
  }
  return found;
}
