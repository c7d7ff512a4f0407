// Opens a private page with the key in the link: AES-GCM, with the nonce in front.
const NONCE = 12;
const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

async function unlock() {
  const sealed = bytes(document.querySelector("#sealed").textContent);
  const raw = bytes(location.hash.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
  const key = await crypto.subtle.importKey("raw", raw, "AES-GCM", false, ["decrypt"]);
  const page = await crypto.subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, NONCE) }, key, sealed.slice(NONCE));
  document.open();
  document.write(new TextDecoder().decode(page).trimEnd());
  document.close();
}

globalThis.addEventListener("hashchange", () => location.reload());
globalThis.addEventListener("load", () => unlock().catch(() => {
  document.querySelector("#said").textContent = crypto.subtle
    ? "This link does not open the page. Use the whole link from your latest mail, or ask the game master for it."
    : "This page opens only over https.";
}));
