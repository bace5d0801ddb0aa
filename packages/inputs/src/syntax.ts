/** Fragments that many string functions treat specially. They are all there is to go on where the code is unseen. */
export const COMMON_SYNTAX: readonly string[] = [
  // Entities
  ...String.raw`&amp; &lt; &gt; &quot; &apos; &nbsp; &copy &eacute; &#39; &#x27; &#0; &#128; &#x1F600; &#`.split(" "),
  // Escapes
  ...String.raw`%20 %25 %2F %2f %00 %C3%A9 %E2%82%AC %u00e9 =3D =C3=A9 \\ \n \" \' \x41 \u0041 \u{41} \0 \101`.split(
    " ",
  ),
  // Markup and comments
  ...`<a> </a> <br/> <script> </script> <!-- --> <![CDATA[ ]]> <?x?> /* */ // -- ** __ ~~ \`\`\` [a](b)`.split(" "),
  '<a b="c">',
  // Quotes and templates
  ...`"" '' "a" 'a' {{ }} {a} \${a} $a $1 $& %s (a) [a]`.split(" "),
  // Paths and addresses
  ...String.raw`./ ../ /.. /. .. ... ~/ C:\ \\a\b a.txt http:// https://a.com/ www. :80 ?a=b &c=d #a a@b.com`.split(
    " ",
  ),
  "javascript:",
  // Lines and terminals
  ...["\r\n", "\n\n", "  ", ", ", ". ", "\n ", "\x1b[0m", "\x1b[1;31m"],
  // Numbers and names
  ...`10 007 -1 1.5 1e3 0x1F 1,000 2020-01-31 12:30 aB ABc a1 a_b a-b 's null true constructor __proto__`.split(" "),
];
