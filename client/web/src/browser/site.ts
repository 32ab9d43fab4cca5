// What the operator has chosen. The server writes it into the document, so it is known at once.

const stated = (selector: string): string =>
  document.querySelector<HTMLMetaElement>(`meta[${selector}]`)?.content ?? "";

export const siteName = stated('property="og:site_name"');

/** On a private server a new player needs the passphrase or an invitation. */
export const isPrivate = stated('name="canfield-access"') === "private";
