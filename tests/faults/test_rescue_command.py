def test_the_command_line_answers_names_the_damage_and_rescues(home, server, quire):
    quire("ask", "Before", "--base-url", server.url)
    history = home / "history.db"
    history.write_bytes(damaged := b"x" * 100 + history.read_bytes()[100:])
    asked = quire("ask", "Hello", "--base-url", server.url)
    assert asked.stdout == "Done.\n" and "not being saved" in asked.stderr and "doctor --rescue" in asked.stderr
    assert history.read_bytes() == damaged
    assert "Rescued 1 chat with 2 messages" in quire("doctor", "--rescue").stdout
    assert "Before" in quire("history").stdout
