"""Credentials in a directory, an archive or a library are skipped. All secrets here are made up."""

import json
import sqlite3
from contextlib import closing

import docx
import msgspec
import openpyxl
import pytest
from PIL import Image, ImageDraw

from agent import Assistant, Engine
from agent.documents.reading import needs_screening
from agent.messages import AttachedFile, Notice, ToolResult
from agent.tools.code import _attached
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from agent.transfer.restore import open_backup
from agent.transfer.vetting import _detach_files
from tests.fakes.files import filler, stored_bytes, write_pdf, write_text
from tests.fakes.office import write_zip
from tests.fakes.server import call, say

SECRET = "Zebra7fish"
KEY_BODY = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"
CHROME = f"name,url,username,password,note\nBank,https://bank.test/,an,{SECRET},\n"
MANUAL = "\n\n".join(map(filler, range(3)))
EMAIL_HEADER = "From: shop@a.test\nTo: an@b.test\nSubject: Confirmation\n\n"
PARAGRAPH = "Your stay at Villa Rosa is confirmed for 3-7 May. The total is 640 EUR. Check-in is from 15:00.\n"
JWT = "eyJhbGciOiJIUzI1NiJ9.eyJvcmRlciI6MTIzfQ.k3Jd8sLq0Zp7Xw2Vb9Nm4Tc6"
CREDENTIALS = {
    "chrome.csv": CHROME,
    "chrome-as-text.txt": CHROME,
    "firefox.csv": '"url","username","password","httpRealm"\n"https://a.test","an","correct horse",""\n',
    "bitwarden.csv": "folder,type,name,notes,login_uri,login_username,login_password\n,login,A,,a.test,an,sunshine\n",
    "titled.csv": f"Office accounts\n\nSITE;USER NAME;PASSWORD\nMail;an;{SECRET}\n",
    "two-columns.tsv": f"Device\tWi-Fi password (guest)\nRouter\t{SECRET}\n",
    "colons.txt": f"Service:Login:Pwd\nMail:an:{SECRET}\n",
    "aligned.txt": f"Site      User name   Password\nMy bank   an          {SECRET}\n",
    "table.md": f"# Logins\n\n| Site | **Password** |\n| - | - |\n| Mail | `{SECRET}` |\n",
    "table.html": f"<table><tr><th>User<th>Password<tr><td>an<td>{SECRET}</table>",
    "aws.csv": "Access key ID,Secret access key\nA1,wJalrXUtnFEMI/K7MDENG/bPxRfiCYzz81Lq0pVt\n",
    "chinese.csv": "网站,账号,登录密码\n淘宝,张三,19880214\n",
    "vietnamese.csv": "Trang web,Tên đăng nhập,MẬT KHẨU\nZalo,an,hoahongdo\n",
    "vertical.csv": f"Field,Value\nUser,an\nPassword,{SECRET}\n",
    "bitwarden.json": json.dumps({"items": [{"login": {"username": "an", "password": "sunshine"}}]}, indent=2),
    "fields.json": json.dumps({"fields": [{"value": SECRET, "name": "password", "designation": "password"}]}),
    "padded.json": json.dumps({"ｕｓｅｒ": " an ", "ｐａｓｓｗｏｒｄ": " sunshine "}),
    "escaped.json": json.dumps({"账号": "an", "密码": SECRET}),
    "oauth.json": json.dumps({"refresh_token": "1//0gK3n9Xq2LmPz7Rt4Vw8Yb", "expires_in": 3599}),
    "service.json": json.dumps({"about": MANUAL * 9, "key": f"-----BEGIN PRIVATE KEY-----\n{KEY_BODY}\n"}),
    "keepass.xml": f'<String>\n<Key>Password</Key>\n<Value ProtectInMemory="True">{SECRET}</Value></String>',
    "elements.xml": "<entry><username>an</username><password>sunshine</password></entry>",
    "attribute.xml": f'<server user="an" password="{SECRET}"/>',
    "typed.xml": f'<field name="Password" type="password">{SECRET}</field>',
    "cloud.txt": "Secret access key: wJalrXUtnFEMI/K7MDENG/bPxRfiCYzz81Lq0pVt\n",
    "config.yaml": f"database:\n  DB_PASSWORD: {SECRET}\n",
    "late-key.txt": f"{MANUAL * 3}\n-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\n{KEY_BODY}\n",
    "github.txt": "For CI: ghp_" + "a1B2c3" * 6,
    "bare.txt": KEY_BODY + "\n",
    "remote.txt": f"https://an:{SECRET}@git.test\n",
    "pairs.txt": "Accounts\nan@mail.test:hunter22\nbinh@mail.test----tiger1990\n",
    "headerless.csv": f"https://a.test,an,{SECRET}\nhttps://b.test,binh,Tr0ub4dor&3\n",
    "note.txt": "Gmail\nUsername: an\nPassword: sunshine\n",
    "note-zh.txt": f"公司邮箱的账号是张三，密码：{SECRET}，请勿外传。\n",
    "note-vi.txt": f"Mật khẩu wifi nhà: {SECRET}\n",
    "login-in-prose.txt": f"{PARAGRAPH}Username: an\nPassword: {SECRET}\n",
    "address-in-prose.txt": f"{PARAGRAPH}an@mail.test\nPassword: sunshine\n",
    "sentence.txt": f"{PARAGRAPH}The username is an and the password is {SECRET}.\n",
    "three-notes.txt": f"{PARAGRAPH * 3}Bank password: {SECRET}\nTV password: tiger1990\nPC password: hunter22\n",
    "key-in-prose.txt": f"{PARAGRAPH}API key: 8f3a9c2e71b04d55a1c6\n",
    "variables.txt": f"{PARAGRAPH}DB_PASSWORD={SECRET}\n",
    "connection.txt": f"jdbc:postgresql://db.test/app?user=an&password={SECRET}\n",
    "token-in-link.txt": "https://git.test/api?access_token=ghp_" + "a1B2c3" * 6,
    "compact.jsonl": json.dumps({"url": "https://a.test/?a=1", "password": SECRET}, separators=(",", ":")),
    "user-pass.csv": "name,user,pass\nAn,an,hunter22\n",
    "email-pass.csv": "email,pass\nan@a.test,hunter22\n",
    "student-logins.csv": f"student,email,pass\nAn,an@a.test,{SECRET}\n",
    "user-names.txt": f"an {SECRET}\nbinh Tiger1990\n",
    "services.txt": f"Netflix {SECRET}\nGmail Tiger1990\n",
    "list-zh.txt": f"员工账号\n张三 {SECRET}\n李四 Tiger1990\n",
    "field-in-prose.txt": f"{PARAGRAPH}Gmail\nan.nguyen\npassword: {SECRET}\n",
    "site.txt": "https://bank.test\nPassword: sunshine\n",
    "bank-vi.txt": "Tài khoản ngân hàng: 0123456\nMật khẩu: hoahongdo\n",
    "spaced-zh.txt": "账号 zhangsan 密码：19880214\n",
    "hyphenated.csv": "Title,Username,Password\nMail,an,correct-horse\n",
    "list-vi.txt": f"{PARAGRAPH}TK: 0912345678\nMK: {SECRET}\n",
}
ORDINARY = {
    "Password policy.md": "# Password policy\n\nPassword: at least 12 characters.\nPassword expiry: 90days\n"
    "A strong password: Tr0ub4dor&3\nNever share your username, password, or token.\nAsk the help desk, by phone, now.",
    "strength.csv": "Password,Strength\nhunter22,weak\nTr0ub4dor&3,medium\n",
    "router.txt": "Log in.\nUsername: admin\nPassword: admin\nThe default password is admin1234.\n",
    "manual.txt": f"{MANUAL}\nUser: jdoe\nPassword: {SECRET}\nA key starts with -----BEGIN PRIVATE KEY-----.\n",
    "usage.csv": "login,token count,tokens,last login\nan,1200,1234567,2026-01-02\n",
    "audit.csv": "User,Email,Password,Password changed\nan,an@a.test,expired,2026-01-02\nbo,bo@a.test,********,\n",
    "results.csv": "Account,Pass,Fail\nan,120034,2\nbo,merit,0\n",
    "orders.csv": "Email,Reference\nan@a.test,aB12cd34\nbo@a.test,xY98zw76\n",
    "template.csv": "url,username,password\n",
    "coins.csv": "Token,Price\nUSDC,1\n0x6b175474e89094c44da98b954eedeac495271d0f,1\n",
    "strings.json": json.dumps({"username": "Tên đăng nhập", "password": "Password", "pwd": "Kennwort"}),
    "schema.json": json.dumps({"user": "string", "password": "string", "nextPageToken": "CiAKGjBpNDd2Nmp2Zml2cX"}),
    "client.py": 'user = args.user\npassword = args.password\ntoken = os.environ["TOKEN_2"]\napi_key = "your-key-1"\n',
    "call.py": "connect(\n    user, password,\n    host1x, port2y)\ndef f(user, password=None):\n  password = value\n",
    "compose.yaml": "user: app\npassword: ${DB_PASSWORD}\n",
    "formulas.txt": "The fee is F=12a+40\nThe area is A=n+1^(2)\n",
    "images.txt": "python:3.11-slim\nnginx:alpine3\n",
    "密码管理制度.txt": "密码：至少8位，每90天更换一次。账号不得共用。\n",
    "Hướng dẫn đổi mật khẩu.txt": "Mật khẩu: tối thiểu 8 ký tự. Tài khoản bị khóa sau 5 lần sai.\n",
    "policy-sentence.txt": "Every user password is case-sensitive.\nThe password is confidential.\n",
    "policy-minimum.txt": "All user accounts need a password.\nMinimum password: 12-characters\n",
    "policy-table.md": "| Account type | Password |\n|---|---|\n| User | 12+ chars |\n| Admin | 16+chars |\n",
    "policy-sheet.csv": "Account,Password\nStaff,min12\nAdmin,16-64\nGuest,6-digit\nService,SHA256-hashed\n",
    "policy-duties.txt": "The user is responsible for the account. The password is unguessable.\n",
    "policy-vi.txt": "Tài khoản là của cá nhân. Mật khẩu là rieng.\n",
    "form.txt": "Username: your staff number\nPassword: case-sensitive\n",
    "rotation.csv": "user,site,password\nan,portal,never\nbo,portal,rotated\n",
    "zoom.txt": "Join\nhttps://zoom.test/j/123456789?pwd=aB3dE5fG7hJ9\nMeeting ID: 123 456 789\nPasscode: 482913\n",
    "teams.eml": f"{EMAIL_HEADER}Microsoft Teams meeting\nMeeting ID: 251 234 567 890\nPasscode: xY7kQ2\n",
    "webex.txt": "Host: an@a.test\nMeeting number: 2550 123 4567\nMeeting password: xY7kQ2pm\n",
    "meeting-zh.txt": "腾讯会议\n网址：https://meeting.test/dm/a1\n会议号：123 456 789\n会议密码：482913\n",
    "meeting-vi.txt": "ID cuộc họp: 123 456 789\nMật khẩu: xY7kQ2\n",
    "order.eml": f"{EMAIL_HEADER}Track it: https://shop.test/track?token=8f3a9c2e71b04d55a1c6\n",
    "invoice.eml": f"{EMAIL_HEADER}Unsubscribe: https://shop.test/u?id=5&access_token={JWT}\n",
    "receipt.txt": f"{PARAGRAPH}Payment token: 8f3a9c2e71b04d55a1c6\n",
    "booking.eml": f"{EMAIL_HEADER}{PARAGRAPH}Wifi password: rosa2024\nSee https://villa.test\n",
    "attachment.eml": f"{EMAIL_HEADER}{PARAGRAPH}The PDF password is Rosa2024.\n",
    "itinerary.txt": f"{PARAGRAPH}Ski pass: 6days\nBoarding pass: lh1234\n",
    "inventory.txt": "Laptop ThinkPad X1Carbon\nMonitor Dell U2720Qx\nPhone Apple iPhone15\n",
    "inventory.csv": "1001,Laptop,X1Carbon\n1002,Monitor,U2720Qx\n",
    "inventory-zh.txt": "笔记本 X1Carbon\n显示器 U2720Qx\n",
    "hardware.txt": "Server Dell PowerEdge740\nAT&T Apple iPhone15\n",
    "guest-guide.txt": f"{PARAGRAPH}Network: Rosa\nPassword: rosa2024\nEmail: host@villa.test\n",
    "flight.txt": "Email: an@a.test\nBoarding pass: lh1234\n",
    "call.txt": "Zoom call at 5\nPasscode: xY7kQ2\n",
    "cars.txt": "Toyota Corolla2020\nHonda Civic2019\n",
    "exams.csv": "student,email,pass\nAn,an@a.test,2024q1\nBo,bo@a.test,2024Q2\n",
    "tickets.csv": "name,email,pass\nAn,an@a.test,3-day-pass\nBo,bo@a.test,weekend2\n",
    "ledger.csv": "date,token,amount\n2024-01-01,EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v,5\n",
    **dict.fromkeys(["reset-password.md", "trade secrets.txt", "密码学.txt", "Login stats.csv", "Password.tsx"], "Tea"),
}
CREDENTIAL_NAMES = [
    *("Chrome Passwords.csv", "logins.csv", "bitwarden_export_20270101.csv", "Microsoft Edge Passwords (1).csv"),
    *("My passwords.txt", "exchange_passwords.txt", "密码.txt", "账号密码表.csv", "我的密碼 2026.md", "Mật khẩu.txt"),
    *("danh_sach_tai_khoan_mat_khau.csv", "Ma\u0323\u0302t kha\u0302\u0309u wifi.txt"),
]


def write_files(directory, texts, encoding="utf-8"):
    for name, text in texts.items():
        write_text(directory / name, text, encoding)
    return directory


async def attach_paths(chat, *paths):
    chat.attach(paths)
    await chat.files.settle()
    return {file.label: file.state for file in chat.files.all}


@pytest.fixture
def directory(tmp_path):
    return write_files(tmp_path / "documents", {"data.csv": CHROME, "sales.csv": "Item,Sum\nTea,1\n"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_credentials_are_recognised_by_content(chat, tmp_path, encoding):
    states = await attach_paths(chat, write_files(tmp_path / "documents", CREDENTIALS, encoding))
    assert states == dict.fromkeys(CREDENTIALS, "skipped")
    assert all("appears to hold passwords" in file.problem for file in chat.files.all)


async def test_credentials_are_recognised_by_name(chat, tmp_path):
    states = await attach_paths(chat, write_files(tmp_path / "documents", dict.fromkeys(CREDENTIAL_NAMES, "Tea")))
    assert list(states.values()) == ["skipped"] * len(CREDENTIAL_NAMES)


async def test_documents_that_only_mention_passwords_are_read(chat, tmp_path):
    assert await attach_paths(chat, write_files(tmp_path / "documents", ORDINARY)) == dict.fromkeys(ORDINARY, "ready")


async def test_credentials_are_recognised_in_binary_formats(chat, tmp_path, home):
    directory = write_files(tmp_path / "documents", {"gbk.txt": CREDENTIALS["note-zh.txt"]}, "gbk")
    workbook, document = openpyxl.Workbook(), docx.Document()
    for number in range(3_000):
        workbook.active.append(["An ordinary row", number])
    sheet = workbook.create_sheet("Other")
    for row in (["Kept by the office"], [], ["System", "Account", "Password"], ["Mail", "an", SECRET]):
        sheet.append(row)
    workbook.save(directory / "a.xlsx")
    for cell, text in zip(document.add_table(2, 2)._cells, ["Account", "Password", "an", SECRET], strict=True):
        cell.text = text
    document.save(directory / "a.docx")
    write_pdf(directory / "a.pdf", [f"Site Username Password\nMail an {SECRET}"])
    screenshot = Image.new("L", (700, 160), 255)
    ImageDraw.Draw(screenshot).text((40, 50), f"Password: {SECRET}", 0, font_size=40)
    screenshot.save(directory / "a.png")
    chat.attach([directory])
    await chat.files.settle()
    assert [file.state for file in chat.files.all] == ["skipped"] * 5
    assert SECRET.encode() not in stored_bytes(home)


@pytest.mark.parametrize("source", ["directory", "archive", "library"])
async def test_a_skipped_file_is_reported_and_reaches_nothing(engine, chat, server, directory, home, source):
    if source == "library":
        await chat.use_libraries([(await engine.libraries.add(directory)).id])
    elif source == "archive":
        members = {path.name: path.read_bytes() for path in directory.iterdir()}
        chat.attach([write_zip(directory.with_suffix(".zip"), members)])
    else:
        chat.attach([directory])
    server.script(call(("sql", {"query": "SELECT * FROM data"})), say("No."))
    turn = await chat.send("What is the bank password?")
    assert "data.csv" in (notice := turn.all(Notice)[0].text) and "passwords" in notice
    assert "no such table" in turn.all(ToolResult)[0].text
    assert SECRET not in str(server.requests) and SECRET.encode() not in stored_bytes(home)


async def test_the_sandbox_gets_no_file_that_is_skipped_or_could_not_be_checked(chat, directory, tmp_path):
    (directory / "undecodable.csv").write_bytes(CHROME.encode() + bytes(range(256)) * 20)
    states = await attach_paths(chat, directory, write_text(tmp_path / "a.parquet", "x"))
    assert states["undecodable.csv"] == states["a.parquet"] == "failed"
    assert set(_attached(chat)) == {"sales.csv", "a.parquet"}


async def test_an_explicit_attachment_is_read_also_after_reopening(engine, directory):
    chat = engine.new_chat()
    assert (await attach_paths(chat, directory))["data.csv"] == "skipped"
    await attach_paths(chat, directory / "data.csv", write_text(directory / "密码.txt", SECRET), directory)
    await attach_paths(chat, directory)
    assert (await attach_paths(engine.new_chat(), directory))["data.csv"] == "skipped"  # although it is cached
    await engine.close_chat(chat.id)
    assert set((await attach_paths(await engine.open_chat(chat.id))).values()) == {"ready"}


async def test_a_restored_file_is_judged_by_its_original_name(engine, chat, directory, tmp_path):
    write_files(directory, {"Trade secrets.md": "Tea", "Teaching credentials.txt": "A degree", "logins.csv": "Milk"})
    expected = await attach_paths(chat, directory)
    assert expected["Trade secrets.md"] == expected["Teaching credentials.txt"] == "ready"
    await chat.send("What is protected?")
    await back_up(engine, tmp_path / "backup.zip", Job())
    async with Engine(tmp_path / "restored") as restored:
        async with open_backup(restored, tmp_path / "backup.zip", Job()) as backup:
            await backup.restore(trusted=True)
        assert await attach_paths(await restored.open_chat(chat.id)) == expected


async def test_a_file_that_is_edited_into_credentials_is_skipped(chat, directory):
    await attach_paths(chat, directory)
    write_text(directory / "sales.csv", CHROME)
    assert (await attach_paths(chat))["sales.csv"] == "skipped"


@pytest.mark.parametrize("is_cached", [True, False])
async def test_a_chat_of_an_earlier_release_loses_its_credentials(directory, home, server, is_cached):
    write_text(directory / "logins.csv", f"{SECRET}\n")
    async with Engine() as engine:
        await attach_paths(chat := engine.new_chat(), *directory.iterdir())
    with closing(sqlite3.connect(home / "history.db")) as database, database:
        database.execute("UPDATE files SET body = json_remove(body, '$.explicit')")
    for path in () if is_cached else engine.paths.cache.iterdir():
        path.unlink()
    async with Engine() as engine:
        chat = await engine.open_chat(chat.id, Assistant(server.llm))
        await chat.send("What is the bank password?")
        assert await attach_paths(chat) == {"data.csv": "skipped", "logins.csv": "skipped", "sales.csv": "ready"}
    assert SECRET not in str(server.requests) and SECRET.encode() not in stored_bytes(home)


async def test_a_library_of_an_earlier_release_loses_its_credentials(directory, home, monkeypatch):
    write_text(directory / "logins.csv", f"{SECRET}\n")
    with monkeypatch.context() as patch:
        patch.setattr("agent.documents.reading.needs_screening", lambda _: False, raising=False)
        patch.setattr("agent.documents.folders.reason_by_name", lambda _: "")
        async with Engine() as engine:
            await (library := await engine.libraries.add(directory)).settle()
            assert len(library.ready) == 3
    async with Engine() as engine:
        await (library := await engine.libraries.named("documents")).settle()
        assert [file.label for file in library.ready] == ["documents/sales.csv"]
    assert SECRET.encode() not in stored_bytes(home)


def test_a_restored_url_is_not_screened(tmp_path):
    body = msgspec.json.encode(AttachedFile("1", b"https://a.test/passwords.txt", "passwords.txt"))
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE files AS SELECT 1 AS position, ? AS body", (body,))
        _detach_files(database, set(), tmp_path)
        (body,) = database.execute("SELECT body FROM files").fetchone()
    assert not needs_screening(msgspec.json.decode(body, type=AttachedFile))
