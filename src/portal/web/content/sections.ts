export interface Section {
  id: string;
  title: string;
  /** Markdown. */
  body: string;
}

export function slugOf(title: string): string {
  return (title.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-');
}

/** Splits a Markdown file at its `##` headings. */
export function sectionsOf(markdown: string): { introduction: string; sections: Section[] } {
  const [introduction, ...parts] = markdown.split(/^## /m);
  return {
    introduction,
    sections: parts.map((part) => {
      const [title, ...lines] = part.split(/\r?\n/);
      return { id: slugOf(title), title, body: lines.join('\n').trim() };
    }),
  };
}

/** Takes `![what it shows](name)`, which names a screenshot, out of a section. */
export function illustrated(body: string): { text: string; picture?: { name: string; alt: string } } {
  const match = /^!\[(.+)\]\(([\w-]+)\)$/m.exec(body);
  return match
    ? { text: body.replace(match[0], ''), picture: { name: match[2], alt: match[1] } }
    : { text: body };
}
