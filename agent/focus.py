"""What the user has pointed a question at: files by `@name`, and text that they selected."""

import asyncio

from agent.documents.mentions import Narrowed, mentions
from agent.errors import DocumentError, QuireError
from agent.messages import Message, Passage, Quote
from agent.run import Run
from agent.text import some
from agent.tokens import count_tokens
from agent.turn import Turn

MOST_SELECTED = 12_000
"""In characters."""
TOO_MUCH_SELECTED = f"Select at most {MOST_SELECTED:,} characters to ask about. For a whole file, use Every page."


async def focus(run: Run) -> None:
    _narrow(run)
    if quotes := run.question.all(Quote):
        if sum(end - start for start, end in (it.span for it in quotes)) > MOST_SELECTED:
            raise QuireError(TOO_MUCH_SELECTED)
        # Apart from the user's message, whose words are trusted in a way that a document's are not.
        run.add(Message("context", (*quotes, *run.number([await _passage(it, run) for it in quotes]))))


def quotes_of(turn: Turn) -> list[Quote]:
    return [quote for message in turn.messages.values() if message.role == "user" for quote in message.all(Quote)]


def selected_text(run: Run) -> list[str]:
    """To search for beside the question, which may say no more than "explain this"."""
    since = run.history[run.history.index(run.question) :]
    return [
        " ".join(it.text for it in message.passages) for message in since if message.all(Quote) and message.passages
    ]


def selection_suffices(run: Run) -> bool:
    return any(quote.alone for quote in run.question.all(Quote))


def _narrow(run: Run) -> None:
    labels = {file.label for file in (*run.files.all, *run.files.ready)}
    named = mentions(run.question.text, labels)
    if named.unknown and labels:
        run.notify(f"No file in this chat is called {some(named.unknown, 5)}.")
    if named.labels:
        run.files = Narrowed(run.files, named.labels)
        if not run.files.ready:
            raise QuireError(f"{some(sorted(named.labels), 5)} could not be read. The Files list says why.")


async def _passage(quote: Quote, run: Run) -> Passage:
    try:
        document = await run.files.document(quote.document)
    except DocumentError as error:
        raise DocumentError(f"The text that you selected in {quote.file} cannot be read. {error}") from None
    start, end = quote.span
    sections = document.sections[quote.section : quote.section + 1]
    if not sections or not (text := sections[0].text[start:end]):
        raise DocumentError(f"The text that you selected is no longer in {quote.file}. Select it again.")
    return Passage(
        document=document.id,
        file=quote.file,
        section=quote.section,
        start=start,
        end=start + len(text),
        text=text,
        tokens=await asyncio.to_thread(count_tokens, text),
        page=sections[0].page,
        heading=sections[0].heading,
        locked=document.locked,
    )
