"""Errors, warnings, threads and signals."""

import multiprocessing
import os
import signal
import threading

import networkx as nx
import pytest

import uncross


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: uncross.draw([]), "no nodes"),
        (lambda: uncross.draw([("a",)]), "expected a pair"),
        (lambda: uncross.draw("lost.csv"), "lost.csv"),
        (lambda: uncross.draw("digraph { a -> }"), "text:1"),
        (lambda: uncross.draw([(1, 2)], layout="round"), "layout: .*`layered`"),
        (lambda: uncross.draw([(1, 2)], seed=-1), "seed"),
        (lambda: uncross.draw([(1, 2)], time_limit=float("nan")), "time_limit"),
        (lambda: uncross.draw([(1, 2)], balance=2), "balance"),
        (lambda: uncross.draw([(1, 2)]).save("a.jpg"), "svg"),
        (lambda: uncross.draw([(1, 2)]).encode("png", size="big"), "size"),
        (lambda: uncross.fold("123"), "letter"),
        (lambda: uncross.report({}, "nowhere"), "at least one"),
    ],
)
def test_bad_input_is_an_error_that_names_its_cause(call, cause):
    with pytest.raises(uncross.Error, match=cause):
        call()
    assert issubclass(uncross.Error, ValueError)


@pytest.mark.parametrize("options", [{"colour": "red"}, {"seed": "one"}])
def test_an_unknown_option_or_a_wrong_type_is_a_type_error(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        uncross.draw([(1, 2)], **options)


def test_warnings_point_at_the_caller():
    with pytest.warns(uncross.Notice, match="merged") as caught:
        uncross.draw([(1, 2), (2, 1)])
    assert (caught[0].filename, caught[0].message.kind) == (__file__, "input")


def test_an_option_of_another_stage_is_a_type_error():
    with pytest.raises(TypeError, match="layout"):
        uncross.fold("Noon", layout="curved")
    with pytest.raises(TypeError, match="seed"):
        uncross.draw([(1, 2)], layout="CURVED", link_labels=False, flow=None).encode("svg", seed=1)


def test_ctrl_c_from_another_thread_ends_a_long_search():
    # A job in the background of a shell starts with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer could not fire if the search held the GIL, and the search would take a day.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        uncross.draw(nx.complete_graph(20), time_limit=86_400)
    assert uncross.draw(nx.complete_graph(5)).crossings == 1


def crossings(nodes):
    return uncross.draw(nx.complete_graph(nodes)).crossings


def test_a_forked_process_can_draw():
    assert crossings(5) == 1
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(crossings, [6]).get(timeout=300) == 3
