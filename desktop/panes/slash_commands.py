"""The prompts of MCP servers, offered above the question as it is typed after a slash."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from agent.errors import QuireError
from agent.messages import Text
from agent.pasted_text import rewrite_parts
from agent.text import one_line
from agent.workspace import Form
from desktop.engine_words import told
from desktop.panes.completions import Completions
from desktop.panes.question_box import QuestionBox
from desktop.state.mcp import attach_downloads
from desktop.state.session import Session
from desktop.widgets.basics import discard
from desktop.words import tr

if TYPE_CHECKING:
    from agent.tools.mcp.offers import Prompt
    from agent.tools.mcp.server import Server
    from desktop.widgets.form import FormCard


class SlashCommands(Completions):
    def __init__(self, session: Session, box: QuestionBox) -> None:
        super().__init__(tr("Prompts"), session, box)
        self._box: QuestionBox = box
        self.card: FormCard | None = None

    def _offers(self) -> Iterator[tuple[str, str]]:
        typed = self._box.toPlainText().casefold()
        if not typed.startswith("/"):
            return
        for name, (_, prompt) in self._session.engine.mcp.prompts.items():
            if typed[1:] in name.casefold() or typed[1:] in prompt.name.casefold():
                yield name, f"/{name}  ·  {one_line(prompt.description, 100)}".rstrip(" ·")

    def _close(self) -> None:
        super()._close()
        if self.card:
            discard(self.card)
            self.card = None

    def _choose(self, key: str) -> None:
        from desktop.widgets.form import FormCard  # start-up can do without it

        if not (found := self._session.engine.mcp.prompts.get(key)):
            self._offer()
            return
        server, prompt = found
        use = partial(self._use, server, prompt)
        if not prompt.arguments["properties"]:
            use({})
            return
        form = Form(server.name, prompt.description, prompt.arguments)
        self.card = FormCard(form, use, f"/{key}", (tr("Insert"), tr("Cancel")))
        self.list.hide()
        self._column.addWidget(self.card)
        self.card.show()
        self.card.setFocus()

    def _use(self, server: Server, prompt: Prompt, arguments: dict[str, Any] | None) -> None:
        self._close()
        self._box.setFocus()
        if arguments is not None:
            self._session.work_in(self._session.chat, self._insert(server, prompt, arguments))

    async def _insert(self, server: Server, prompt: Prompt, arguments: dict[str, Any]) -> None:
        """The text goes in the box, so the user reads it before it is sent. It counts as pasted."""
        chat, typed = self._session.chat, self._box.toPlainText()
        try:
            text, downloads = await (await server.connection()).prompt(prompt.name, arguments, chat.fill_in)
        except QuireError as error:
            raise QuireError(
                tr("{name} did not give the prompt. {error}", name=server.name, error=told(error))
            ) from None
        if chat is self._session.chat:
            remainder = rewrite_parts(self._box.get_parts(), lambda entered: entered.removeprefix(typed))
            self._box.set_question((Text(text, origin="pasted"), *remainder))
            if downloads:
                await attach_downloads(chat, downloads)
