"""Knows whether streamed text is in Markdown code, where a tool call is only an example."""

import re

_LANGUAGE = re.compile(r"[\w+#-]*")
_LONGEST_INFO = 40


class CodeTracker:
    """Feed it tokens, with each run of backticks or tildes, and each line break, as a token of its own."""

    def __init__(self) -> None:
        self.line_is_blank = True
        self._indent = 0
        self._fences: list[str] = []
        self._span = ""
        self._after_letter = False
        # The line's last run that could be a fence, whether it opened the line, and what came after it.
        self._run, self._run_opens_line, self._info = "", False, ""

    def inside(self, token: str) -> bool:
        if token == "\n":
            self._end_line()
            return bool(self._fences)
        if token[0] in "`~":
            self._read_run(token)
        else:
            self._info = (self._info + token)[:_LONGEST_INFO]
        if self.line_is_blank:
            self._indent += len((blank := token[: len(token) - len(token.lstrip())]).expandtabs(4))
            self.line_is_blank = blank == token
        self._after_letter = token[-1].isascii() and token[-1].isalpha()
        return bool(self._fences or self._span) or self._indent >= 4

    def _read_run(self, run: str) -> None:
        closes_span = run == self._span
        could_fence = len(run) >= 3 and not closes_span
        self._run, self._run_opens_line, self._info = run if could_fence else "", self.line_is_blank, ""
        if closes_span:
            self._span = ""
        elif run[0] == "`" and not (self._fences or self._span or self._after_letter):  # not as in Let`s
            self._span = run

    def _end_line(self) -> None:
        """Only now is it known whether a run opened a fence, closed one, or was just mentioned."""
        run, info = self._run, self._info.strip()
        if run and self._fences and run.startswith(self._fences[-1]) and not info:
            self._fences.pop()
        elif run and self._fences:
            if self._run_opens_line and run == self._fences[-1]:  # models nest fences of one length
                self._fences.append(run)
        elif run and (self._run_opens_line or (run[0] == "`" and _LANGUAGE.fullmatch(info))):
            self._fences.append(run)
        self._run = self._span = self._info = ""
        self.line_is_blank, self._indent, self._after_letter = True, 0, False
