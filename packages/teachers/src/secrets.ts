// Keeps what users give as an address or a command out of messages.

const ADDRESS = /\b((?!file:)[a-z][a-z\d+.-]{0,30}:\/\/|(?:https?|rediss?):\/?)(\S*[^\s"'`])/gi;
const HOST = /^(?:[\p{L}\p{N}_.-]*|\[[\da-f:.]+\])(?::\d+)?(?=$|[/?#\\])/iu;

/** The text with each URL in it cut down to its scheme, host and port. The rest may be a credential. */
export function hideUrls(text: string): string {
  return text.replace(ADDRESS, (_, scheme: string, rest: string) => {
    // After a slash, an @ may end a password that holds the slash, or be part of a path. Neither side is safe to show.
    if (/[/?#\\].*@/.test(rest)) return `${scheme}…`;
    const place = rest.slice(rest.lastIndexOf("@") + 1);
    const host = HOST.exec(place)?.[0] ?? "";
    return scheme + host + (place.length - host.length > 1 ? `${host && "/"}…` : "");
  });
}

/** Takes secrets out of text that a black box wrote. */
export type Conceal = (text: string) => string;

const WORD = /[\p{L}\p{N}]+/gu;

// A shorter word turns up inside unrelated ones by chance.
const TELLING_LENGTH = 6;

// More than any message shows.
const KEPT_LENGTH = 1000;

/**
 * Programs and servers repeat what they were given when they complain. This replaces by "…" each stretch between
 * spaces that shares a word with `secret`, since no rule can tell which of its words is the password.
 */
export function concealing(secret: string): Conceal {
  const words = new Set(secret.match(WORD)?.filter((word) => word.length > 1));
  const long = [...words].filter((word) => word.length >= TELLING_LENGTH);
  const isSecret = (word: string): boolean =>
    words.has(word) ||
    (word.length >= TELLING_LENGTH && (secret.includes(word) || long.some((part) => word.includes(part))));
  const conceal = (stretch: string): string => (stretch.match(WORD)?.some(isSecret) ? "…" : stretch);
  return (text) => text.slice(0, KEPT_LENGTH).replace(/\S+/g, conceal);
}
