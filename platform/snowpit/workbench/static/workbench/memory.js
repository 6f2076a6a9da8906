// The browser's own storage, which may be full or switched off.

export function remember(key, value) {
  try {
    localStorage.setItem(`snowpit.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function forget(key) {
  if (keys().includes(key)) localStorage.removeItem(`snowpit.${key}`);
}

export const recall = (key) =>
  keys().includes(key) ? JSON.parse(localStorage.getItem(`snowpit.${key}`)) : null;

export function keys() {
  try {
    return Object.keys(localStorage).map((key) => key.replace(/^snowpit\./, ""));
  } catch {
    return [];
  }
}
