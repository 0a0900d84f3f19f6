// The squares of a drawn map, each as [column, row] from 0.

export const UNIT = 40;

const letter = (number) => String.fromCharCode(65 + number);

export const squareName = ([x, y]) => `${x < 26 ? "" : letter(Math.floor(x / 26) - 1)}${letter(x % 26)}${y + 1}`;

export function squareNamed(name) {
  const [, first, last, row] = String(name).toUpperCase().match(/^([A-Z]?)([A-Z]) ?(\d+)$/) ?? [];
  return row && [26 * (first ? first.charCodeAt() - 64 : 0) + last.charCodeAt() - 65, row - 1];
}

/** The square under a pointer, which may be off the map. */
export function squareAt(svg, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [Math.floor(x / UNIT), Math.floor(y / UNIT)];
}

export const isOn = ({ dataset }, [x, y]) => x >= 0 && y >= 0 && x < dataset.width && y < dataset.height;

/** A quick pointer skips squares, so a stroke joins those that it was seen on. */
export function line([x, y], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  const part = (from, to, step) => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [part(x, toX, step), part(y, toY, step)]);
}

export function box([x, y], [toX, toY]) {
  const span = (from, to) => Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => Math.min(from, to) + step);
  return span(x, toX).flatMap((column) => span(y, toY).map((row) => [column, row]));
}

export const outline = (squares) => squares.map(([x, y]) => `M${x * UNIT} ${y * UNIT}h${UNIT}v${UNIT}h-${UNIT}z`).join("");
