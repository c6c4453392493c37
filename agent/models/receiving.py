"""Takes in one reply over a connection that may break or fall silent at any point."""

import asyncio
import math
from collections.abc import AsyncGenerator
from contextlib import aclosing

from agent.models import ollama
from agent.models.base import Json, Piece, Reading
from agent.models.faults import BusyError, DroppedError, PassingError, RefusedError, in_time
from agent.models.profiles import Profile
from agent.models.reply import ReplyReader
from agent.models.transport import SILENCE_SECONDS, Transport

_AFTER_THE_END_SECONDS = 10


class UnansweredError(DroppedError):
    """Nothing of the reply had come."""


async def receive(
    transport: Transport, body: Json, profile: Profile, reader: ReplyReader
) -> AsyncGenerator[Piece | Reading, None]:
    """Raises unless the reply is whole. Once there is output, no error is of a kind that is tried again."""
    host, now = transport.endpoint.authority, asyncio.get_running_loop().time
    chunks = ollama.stream_chat(transport, body) if profile.backend.id == "ollama" else transport.stream_chat(body)
    heard, rewound = False, -math.inf
    try:
        try:
            async with in_time(host, SILENCE_SECONDS) as clock, aclosing(chunks):
                async for chunk in chunks:
                    if profile.provisional and chunk.get("system_fingerprint") == "fp_ollama":
                        # Through this API it drops what does not fit its window, and says nothing.
                        raise BusyError(f"{host} did not say how large the model's window is.", None)
                    for piece in reader.feed(chunk):
                        yield piece
                    if reader.parser.inventing_result:
                        break
                    heard |= bool(chunk)
                    if reader.has_ended:
                        rewound = -math.inf
                        clock.reschedule(now() + _AFTER_THE_END_SECONDS)
                    elif now() > rewound + 1:  # a timer for each chunk would be slow
                        clock.reschedule((rewound := now()) + SILENCE_SECONDS)
        except PassingError as error:
            if isinstance(error, BusyError) or not reader.has_ended:
                raise
        for piece in reader.flush():
            yield piece
        reader.require_whole(host)
    except (BusyError, RefusedError) as error:
        raise (DroppedError(str(error)) if reader.parser.has_output else error) from None
    except DroppedError as error:
        raise (error if heard else UnansweredError(str(error))) from None
