// A URL's path and password may be secrets, and a URL may be typed in any place on the command line.
import { quote } from "@fstlearn/words";

const SCHEME = /\b(?!file:)[a-z][a-z\d+]*:\/\//gi;

/** What may be shown of a URL. After an `@`, the host cannot be told from a part of the password or of the path. */
function publicPart(url: string): string {
  const [start] = /^[^/]*\/\/(?:(?![^]*@)[\w.-]+(?::\d+)?(?:$|\/|(?=[?#])))?/.exec(url)!;
  return start === url ? url : `${start}…`;
}

/** The message without the private parts of the URLs in `args`, whether it has them whole, quoted or cut short. */
export function withoutPrivateUrls(message: string, args: readonly string[]): string {
  const urls = args.flatMap((arg) => Array.from(arg.matchAll(SCHEME), ({ index }) => arg.slice(index)));
  for (const url of urls) {
    const [quoted, shown] = [quote(url).slice(1, -1), publicPart(url)];
    // This is how `quote` ends a text that it has cut.
    message = message.replace(/[a-z][a-z\d+]*:\/\/(?:[^"\\]|\\.)*(?="…)/gi, (cut) =>
      quoted.startsWith(cut) ? shown : cut,
    );
    for (const form of [quoted, url]) message = message.replaceAll(form, () => shown);
  }
  return message;
}
