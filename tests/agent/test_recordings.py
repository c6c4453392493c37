import asyncio
import io
import os
import re
import threading
import wave
from contextlib import closing, suppress

import av
import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from agent.documents.recordings import frames, media, pieces
from agent.documents.recordings.server import lines_in
from agent.documents.recordings.transcriber import Transcriber
from agent.documents.recordings.transcript import RATE, Line, Stretch, placed, sections
from agent.documents.recordings.whisper import simplified
from agent.errors import DocumentError
from agent.models.builtin.catalogue import Offer
from agent.models.builtin.download import download_files
from tests.fakes.hub import Hub
from tests.fakes.recordings import SpeechServer, silence, speech, write_recording
from tests.waiting import until

GREETING = "Good morning, everyone. Please send your comments before the end of the week."
NEWS = "The new house will open in March, and the company is very happy."


def ignore(_):
    pass


async def key_for(_endpoint):
    return "sk-secret"


def times(result):
    return [int(m) * 60 + int(s) for it in result for m, s in re.findall(r"^\[(\d+):(\d\d)\] ", it.text, re.MULTILINE)]


@pytest.fixture
def remote():
    with closing(SpeechServer()) as server:
        yield server


@pytest.fixture
async def by_server(remote, tmp_path):
    transcriber = Transcriber(tmp_path / "models", tmp_path / "cache", lambda: (remote.url, "ears"), key_for)
    yield transcriber
    await transcriber.close()
    assert not (tmp_path / "models").exists() and not list(tmp_path.glob("cache/*"))


@pytest.fixture
def greeting(tmp_path):
    return write_recording(tmp_path / "greeting.wav", silence(10.5), speech(GREETING))


async def test_whisper_is_fetched_once_and_hears_real_speech(tmp_path):
    if not os.environ.get("QUIRE_TEST_WHISPER"):
        pytest.skip("downloads whisper-tiny (155 MB): set QUIRE_TEST_WHISPER=1")
    hiss = np.random.default_rng(1).normal(0, 300, len(silence(125))).astype(np.int16)
    talk = write_recording(tmp_path / "talk.mp3", silence(5.5), speech(GREETING), hiss, speech(NEWS), silence(40))
    mumble = write_recording(tmp_path / "mumble.m4a", speech("Xin chào các bạn. Cảm ơn các bạn rất nhiều.", "vi"))
    transcriber, seen = Transcriber(tmp_path / "models", tmp_path, lambda: ("", "whisper-tiny"), key_for), []
    try:
        (first, second), (doubtful,) = await asyncio.gather(
            transcriber.transcribe(talk, seen.append), transcriber.transcribe(mumble, seen.append)
        )
    finally:
        await transcriber.close()
    assert first.text.startswith("[0:05] ") and first.text.endswith("the end of the week.\n")
    assert re.fullmatch(r"\[2:1[56]\] The new house will open in March.*happy\.\n", second.text, re.DOTALL)
    assert re.fullmatch(r"0:05-0:1\d", first.heading) and not first.unsure and doubtful.unsure
    assert [it.activity for it in seen].count("Preparing the speech model") == 1
    assert any(it.activity == "Downloading the speech model" and 0 < it.share < 1 for it in seen)
    assert [it.name for it in (tmp_path / "models").iterdir()] == ["whisper-tiny"]


async def test_modelscope_has_whisper_under_another_owner(tmp_path, monkeypatch):
    with closing(Hub(Offer("", "", "openai-mirror/whisper-tiny", "weights", 0), b"content")) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("MODELSCOPE_ENDPOINT", hub.url)
        for _ in range(2):
            await download_files("Whisper", "openai/whisper-tiny", ["weights"], tmp_path, lambda *_: None)
    assert (tmp_path / "weights").read_bytes() == b"content" and hub.starts == [0]


@pytest.mark.parametrize("suffix", ["mp3", "wav", "m4a", "mp4", "mov", "flac", "ogg", "webm", "mkv"])
def test_speech_is_found_at_its_time_in_every_format(tmp_path, suffix):
    stored = write_recording(tmp_path / f"a.{suffix}", silence(3), speech(NEWS), silence(2)).rename(
        tmp_path / "a.recording"
    )
    assert media.extract_sound(stored, tmp_path / "samples").damaged == []
    piece = pieces.next_piece(tmp_path / "samples", 0)
    assert piece == pytest.approx((2.7, 3 + len(speech(NEWS)) / 48_000), abs=0.4)
    assert pieces.next_piece(tmp_path / "samples", piece.end) is None


def test_sound_that_begins_after_the_picture_keeps_its_time(tmp_path):
    video = write_recording(tmp_path / "a.mkv", speech(NEWS), pictures=[slide(1)] * 3, delay=20)
    media.extract_sound(video, tmp_path / "samples")
    assert pieces.next_piece(tmp_path / "samples", 0).start == pytest.approx(20, abs=0.4)


def test_recordings_that_were_joined_are_read_to_the_end(tmp_path):
    parts = [write_recording(tmp_path / f"{rate}.mp3", silence(5), rate=rate) for rate in (44_100, 22_050)]
    (tmp_path / "joined.mp3").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert media.extract_sound(tmp_path / "joined.mp3", tmp_path / "samples").seconds == pytest.approx(10, abs=0.5)


@pytest.mark.parametrize("text", [f"{GREETING} {NEWS} " * 7, "and then we went on " * 50], ids=["pauses", "none"])
def test_long_speech_is_cut_into_pieces_that_miss_nothing(tmp_path, text):
    media.extract_sound(write_recording(tmp_path / "a.wav", speech(text)), samples := tmp_path / "samples")
    left, start = np.fromfile(samples, np.int16), 0
    while piece := pieces.next_piece(samples, start):
        assert start <= piece.start < piece.end <= piece.start + 30
        left[round(piece.start * RATE) : round(piece.end * RATE)], start = 0, piece.end
    assert start > 60 and np.abs(left).max() < 500


async def test_without_speech_there_is_one_unread_section_and_no_request(by_server, remote, tmp_path):
    ticks = np.arange(len(silence(20)))
    hum, hiss = np.sin(ticks / 20) * 8000, np.random.default_rng(1).normal(0, 2000, len(ticks))
    noise = write_recording(tmp_path / "noise.wav", silence(25.5), hum.astype(np.int16), hiss.astype(np.int16))
    mute = write_recording(tmp_path / "mute.mp4", pictures=[slide(1)] * 4)
    for path, heading in ((noise, "0:00-1:05"), (mute, "0:00-0:04")):
        (section,) = await by_server.transcribe(path, ignore)
        assert (section.text, section.heading, section.unread) == ("", heading, True)
    assert not remote.forms


async def test_speech_of_which_no_word_was_made_out_is_named(by_server, remote, tmp_path):
    remote.replies = [(200, {"text": " ... "})]
    talk = write_recording(tmp_path / "a.wav", speech(NEWS), silence(40), speech(NEWS))
    missed, heard = await by_server.transcribe(talk, ignore)
    assert (missed.heading, missed.unread, heard.text) == ("0:00-0:04", True, "[0:44] Piece 2.\n")


async def test_the_missing_end_of_a_file_is_named(by_server, tmp_path):
    whole = write_recording(tmp_path / "a.flac", *[speech(NEWS)] * 4)
    whole.write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    heard, missing = await by_server.transcribe(whole, ignore)
    assert heard.text and missing.unread and re.fullmatch(r"0:0[89]-0:1\d", missing.heading)


@pytest.mark.parametrize(
    "content",
    [
        "ffconcat version 1.0\nfile greeting.wav\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:20\n#EXTINF:20,\ngreeting.wav\n",
        "Hi",
    ],
)
@pytest.mark.parametrize("name", ["list.mp3", "list.recording"])
def test_a_playlist_or_rubbish_is_refused(greeting, monkeypatch, content, name):
    monkeypatch.chdir(greeting.parent)
    (path := greeting.with_name(name)).write_text(content)
    with pytest.raises(DocumentError, match="not audio or video"):
        media.extract_sound(path, greeting.with_name("samples"))


def test_a_recording_past_the_limit_is_refused_before_it_is_decoded(tmp_path):
    with wave.open(str(tmp_path / "long.wav"), "wb") as file:
        file.setparams((1, 1, 10, 0, "NONE", ""))
        file.writeframes(bytes(10 * 3601 * media.LONGEST_HOURS))
    with pytest.raises(DocumentError, match="longer than 6 hours"):
        media.extract_sound(tmp_path / "long.wav", tmp_path / "samples")


async def test_a_servers_times_and_doubts_are_kept(by_server, remote, greeting):
    segments = [{"start": 0, "end": 2, "text": " One."}, {"start": 3, "end": 99, "text": "Two\n.", "avg_logprob": -2}]
    remote.replies = [(429, {}), (200, {"text": "One. Two.", "segments": segments})]
    (section,) = await by_server.transcribe(greeting, ignore)
    assert (section.text, section.unsure) == ("[0:10] One.\n[0:13] Two .\n", True)
    assert re.fullmatch("0:10-0:1[56]", section.heading)
    assert remote.keys == ["Bearer sk-secret"] * 2 and remote.forms[1]["model"] == b"ears"
    with wave.open(io.BytesIO(remote.forms[1]["file"])) as sent:
        assert 4 < sent.getnframes() / sent.getframerate() < 7


async def test_a_server_that_gives_only_text_still_gets_times(by_server, remote, tmp_path):
    talk = write_recording(tmp_path / "a.wav", speech(NEWS), silence(60), speech(NEWS), silence(70), speech(NEWS))
    remote.replies = [(400, {"error": {"message": "verbose_json is not supported"}}), (200, "Bare text.")]
    result = await by_server.transcribe(talk, ignore)
    assert times(result) == pytest.approx([0, 64, 138], abs=1) and len(result) == 2 and "Bare text." in result[0].text
    assert [form["response_format"] for form in remote.forms] == [b"verbose_json", b"json", b"json", b"json"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {"message": "Bad key sk-secret"}), "API key"),
        ((200, {"choices": []}), "no transcript"),
        ((503, ""), "503"),
    ],
)
async def test_a_servers_failure_is_explained(by_server, remote, greeting, reply, cause):
    remote.answer = lambda _: reply
    with pytest.raises(DocumentError, match=cause) as failure:
        await by_server.transcribe(greeting, ignore)
    assert "sk-secret" not in str(failure.value)


async def test_a_slow_recording_holds_up_no_other_and_can_be_cancelled(by_server, remote, greeting):
    release = threading.Event()
    remote.answer = lambda _: (release.wait(), (200, {"text": ""}))[1]
    slow = asyncio.create_task(by_server.transcribe(greeting, ignore))
    try:
        await until(lambda: remote.forms)
        remote.replies = [(200, {"text": "Quick."})]
        assert (await by_server.transcribe(greeting, ignore))[0].text == "[0:10] Quick.\n"
        slow.cancel()
        with pytest.raises(asyncio.CancelledError):
            await slow
    finally:
        release.set()


def test_chinese_is_simplified_and_japanese_is_not():
    assert simplified([Line(0, 1, "我們今天開會討論, tiếng Việt")])[0].text == "我们今天开会讨论, tiếng Việt"
    assert simplified([Line(0, 1, "問題"), Line(1, 2, "時間です")])[0].text == "問題"


_NUMBER = st.floats() | st.integers() | st.none() | st.text(max_size=3)
_SEGMENT = st.fixed_dictionaries(
    {"start": _NUMBER, "end": st.floats(), "text": st.text()}, optional={"avg_logprob": _NUMBER}
)


@given(st.fixed_dictionaries({"text": st.text()}, optional={"segments": st.lists(_SEGMENT)}))
def test_whatever_a_server_says_stays_in_its_piece_with_a_time_on_each_line(reply):
    with suppress(msgspec.ValidationError):
        result = sections(sorted(placed(lines_in(reply), Stretch(3590, 3615))), [])
        assert all(re.match(r"\[(59:5\d|1:00:[01]\d)\] \S", line) for it in result for line in it.text.splitlines())


def slide(lines):
    picture = Image.new("RGB", (640, 360), "white")
    for line in range(lines):
        ImageDraw.Draw(picture).text((40, 30 + 50 * line), f"Point number {line} of the talk", "black", font_size=24)
    return np.asarray(picture)


async def test_key_frames_show_each_scene_at_its_time(by_server, tmp_path):
    black = np.zeros_like(slide(1))
    pictures = [black] * 2 + [slide(1)] * 20 + [slide(2)] * 20 + [slide(3)] + [255 - slide(5)] * 20
    video = write_recording(tmp_path / "talk.mp4", pictures=pictures)
    assert [it.label for it in await by_server.key_frames(video, 8)] == ["0:02", "0:22", "0:42", "0:43"]
    fewer = await by_server.key_frames(video, 3)
    assert [it.label for it in fewer] == ["0:02", "0:22", "0:43"]
    assert Image.open(io.BytesIO(fewer[0].data)).size == (640, 360) and fewer[0].media_type == "image/jpeg"


def test_a_long_video_is_looked_at_to_its_end(tmp_path):
    video = write_recording(tmp_path / "talk.mp4", pictures=[slide(1)] * 240 + [slide(4)] * 30)
    assert [it.label for it in frames.key_frames(video, 8)] == ["0:00", "4:00"]


def test_cover_art_is_no_key_frame(tmp_path):
    song = write_recording(tmp_path / "song.mp3", silence(1), pictures=[slide(3)], cover=True)
    with av.open(song) as file:
        assert file.streams.video
    assert frames.key_frames(song, 8) == []
