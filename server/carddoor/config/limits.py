"""Tests can shorten these limits and intervals, but a sysop cannot. Times are in seconds.

Each process has one of these, as `Services.limits`, so that a test can pass in its own.
"""

from dataclasses import dataclass

from carddoor.terminal.pacing import USUAL, Pacing


@dataclass(frozen=True, slots=True)
class Limits:
    pacing: Pacing = USUAL  # of each caller's keys and screens

    # Admission
    signing_in: int = 500  # for the process; one more pushes out whoever has been at it longest
    spare_connections: int = 200  # beyond max_nodes: commands, and callers being turned away
    dead_line: int = 54  # without an answer to TCP's probes: see runtime/listening.py

    # Between processes
    poll: float = 0.5  # between looks at the database, in case the bus has lost an event
    idle_polls: int = 4  # while nobody is making moves, only one look in this many is made
    audience_poll: float = 5  # the same for who is watching whom, while nobody here watches
    wall_poll: float = 10  # the same for the wall
    lease: float = 1.25  # after a look, that a node is sure of its games; longer than `poll`

    # Workers
    pulse: float = 5  # between a supervisor's checks on each worker
    pulses_missed: int = 9  # before it is killed, whether it is running or stopping
    pulses_to_start: int = 60  # many that start together on a small machine are slow
    scrape_wait: float = 1  # that a request for metrics waits for a worker
    restart_gap: float = 1  # so that a worker that keeps failing does not spin

    # Saving
    gather: float = 0.075  # that a move waits for others to share its commit
    save_retry: float = 0.5  # between tries while moves cannot be saved
    save_wait: float = 0.5  # that a player is kept waiting for a save that can follow later

    # Garbage. Python counts its memory in blocks, of some 100 bytes on average
    collect_young: float = 0.25  # between collections of new objects, or less if they are many
    spare_blocks: int = 400_000  # for the shared caches, and the remains of calls that have ended
    blocks_a_call: int = 1000

    # The front page's common part is read this often while anybody looks at it. In a crowd a
    # reading serves for longer, by so much for each caller beyond the first few.
    front_page_poll: float = 2
    front_page_per_caller: float = 0.005
    small_crowd: int = 20

    # Effects
    effect_frames: int = 60  # a second, for the process: a crowded server does without

    # Matches
    count_in: float = 3
    live_match_polls: int = 20  # while one is played, only one look in this many is made
    playing_polls: int = 60  # the same for a side that still has cards of its own to play
    contest_poll: float = 60  # between looks for games that the house has yet to play in contests
    house_pace: float = 1.5  # that the house takes over a move, on average
    house_wait: float = 10  # that a player who has finished and is leaving waits for it to finish
    commentary: float = 10  # between running scores that text mode says unasked

    # Grading the daily deals to come. Each pause is up to twice this
    first_grading: float = 60  # after starting, so that it holds up nobody's arrival
    grading: float = 900  # between looks at whether more are wanted
    grading_candidates: int = 21  # winnable deals, from which a week's seven are picked
    grading_trials: int = 40  # games that the house plays of each
    grading_time: float = 1  # of the processor's, after which it starts no more of them

    # Sharing: new deal codes in a day
    codes_for_a_player: int = 100
    codes_for_all_guests: int = 1000

    # Doors
    last_words: float = 4  # that a door stays after its goodbye, before the BBS clears it away

    # RLogin and Telnet
    terminal_answer: float = 2  # that a terminal has to say what it is
    linger: float = 2  # that a caller has to read the last words, before the socket is reset
    spare_for_board: int = 10  # connections beyond its nodes: callers arriving, or turned away

    # Browsers
    request_time: float = 20  # for a request to arrive and be answered
    heartbeat: float = 25  # of silence before a ping, which keeps a proxy from closing the line

    # SSH
    login_time: float = 60
    keepalive: float = 180  # between probes for a client that has hung, though its machine answers
    keepalive_by_proxy: float = 58  # where a balancer answers TCP's probes in the caller's place
    keepalive_misses: int = 1
    proxy_header: float = 3  # that a PROXY header is waited for; its specification asks for 3
    ssh_request_burst: int = 3000  # resizes, probes and the like, which a dragged window may send
    ssh_request_rate: float = 40  # a second
    key_exchange: float = 30  # during which asyncssh holds all output in memory
    session_wait: float = 30  # that a connection may be signed in with no session
    unsent: int = 256 * 1024  # bytes of output that a caller has not read; some forty screens
    hashes_waiting: int = 32  # from one address, and addresses with one waiting
