from carddoor.domain.accounts import browsers


def test_the_sysop_lists_a_players_browsers_and_signs_out_one_or_all(sysop, board):
    owl, lark = board.player("owl").id, board.player("lark").id
    for account_id, name in (
        (owl, "Firefox"),
        (owl, "Safari on iPhone"),
        (owl, "Edge"),
        (lark, "Edge"),
    ):
        board.write(browsers.sign_in, account_id, name)
    assert "Safari on iPhone" in sysop("user", "browser", "list", "owl")
    assert "no browser with the id 4" in sysop.refused("user", "browser", "remove", "owl", 4)
    sysop("user", "browser", "remove", "owl", 2)
    left = sysop.json("user", "browser", "list", "owl")
    assert [(each["id"], each["name"]) for each in left] == [(3, "Edge"), (1, "Firefox")]
    assert set(left[0]) == {"id", "name", "signed_in_at", "used_at"}
    assert "out of 2 browsers" in sysop("user", "browser", "remove", "owl")
    assert [len(board.read(browsers.of_account, each)) for each in (owl, lark)] == [0, 1]
