from tests.fakes.files import write_text


async def test_a_file_skipped_for_its_content_is_listed_last_with_the_reason(user, tmp_path):
    write_text(tmp_path / "documents" / "a.csv", "url,username,password\nhttps://a.test,an,Zebra7fish\n")
    write_text(tmp_path / "documents" / "b.txt", "Tea")
    await user.attach(tmp_path / "documents")
    await user.attach(write_text(tmp_path / "c.txt", "Rice"))
    rows = user.window.files.list
    assert [rows.item(index).text() for index in range(rows.count())] == ["b.txt", "c.txt", "a.csv"]
    user.click_row(rows, rows.item(2))
    assert "appears to hold passwords" in user.window.files.detail.text()
