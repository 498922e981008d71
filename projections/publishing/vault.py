"""An edition as an Obsidian vault. No two files share a name, so a link needs only the name."""

from itertools import dropwhile

from journal.meta.notebook.index import Page
from projections.publishing.edition import RECEIPT_NOTE, Edition, Evening
from projections.publishing.file_names import Names, for_vault
from projections.publishing.layout import Layout
from projections.publishing.vault_note import SECRET, Note, name_of
from projections.publishing.vault_text import line, lines, rewritten
from projections.recaps.model import Recap
from projections.recaps.outline import blocks
from projections.wording import links


class Vault(Layout):
    CONTENTS = "Contents.md"
    THREADS = "Threads.md"

    def __init__(self, edition: Edition) -> None:
        sessions = {number: f"sessions/Session {number}.md" for number in edition.sessions}
        names = Names(map(name_of, (self.CONTENTS, self.THREADS, *sessions.values())), " ")
        pages = {p: f"pages/{names.free(for_vault(p.title))}.md" for p in edition.notebook.pages}
        super().__init__(edition, sessions, pages)

    def session(self, number: int, story: Recap) -> str:
        note = Note(self, self.sessions[number], self.edition.sessions[number])
        note.add(f"*{line([story.chapters[0].date])}*")
        # The note has a title and a warning of its own.
        for block in dropwhile(lambda b: b.level == 1 or b.kind == "aside", blocks(story)):
            note.block(block)
        ways = [f"← {note.session(number - 1)}"] if number - 1 in self.sessions else []
        ways += [note.link(self.CONTENTS, "Contents")]
        ways += [f"{note.session(number + 1)} →"] if number + 1 in self.sessions else []
        note.add(" · ".join(ways))
        return note.text()

    def page(self, page: Page) -> str:
        article = self.edition.article(page)
        view, path = article.page, self.pages[page]
        names = [view.title] * (view.title != name_of(path)) + view.aliases
        note = Note(self, path, view.title)
        if article.about:
            note.add(f"*{line([article.about])}*")
        for heading, text in article.texts:
            note.add(heading and f"## {heading}", rewritten(text, note.words))
        for label, seen in view.sightings:
            note.item(line([f"{label} in ", *note.place(seen)]))
        note.threads("Open threads", view.open_threads)
        for heading, runs in article.play:
            note.add(f"## {heading}")
            for run in runs:
                note.add(f"### {line(note.place(run))}")
                for each in run.lines:
                    note.item(lines(each.text, note.words, "  ") + SECRET * each.secret)
        if article.earlier:
            note.add(f"Earlier mentions: {', '.join(map(note.session, article.earlier))}")
        note.add("## Pages that link here" if article.backlinks else None)
        for on, each in article.backlinks:
            note.item(line([note.page(on), ": ", each.text]) + SECRET * each.secret)
        return note.text(aliases=[links.plain(name) for name in names], kind=view.kind)

    def threads(self) -> str:
        note, groups = Note(self, self.THREADS, "Threads"), self.edition.threads()
        for heading, threads in groups:
            note.threads(heading, threads)
        note.add(None if groups else "No promise, question or deadline is written down yet.")
        return note.text()

    def contents(self, evenings: list[Evening]) -> str:
        note = Note(self, self.CONTENTS, self.edition.name)
        note.add("## Sessions")
        for number, date, scenes in evenings:
            title = note.link(self.sessions[number], self.edition.sessions[number])
            note.item(line([title, " · ", " · ".join([date, *scenes])]))
        note.add("## The notebook", note.link(self.THREADS, "Threads"))
        for heading, pages in self.edition.shelves():
            note.add(f"### {heading}")
            for page in pages:
                note.item(note.page(page) + SECRET * (not page.is_public))
        note.add("## The latest receipt", f"*{RECEIPT_NOTE}*", f"`{self.edition.receipt}`")
        return note.text()
