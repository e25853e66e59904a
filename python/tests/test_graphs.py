"""Every kind of input."""

import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import igraph
import networkx as nx
import pandas as pd
import pytest

import uncross

DATA = Path(__file__).parents[2] / "data" / "networks"


def document(drawing):
    return json.loads(drawing.encode("json"))["cases"][0]


@pytest.mark.filterwarnings("ignore:.*merged")
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx_graphs_keep_their_own_nodes_and_edges(kind):
    nodes = [1, "1", (0, 1), "", " a", frozenset({2}), "node 1", "e\u0301", "\u00e9", 2.5, "\ud800"]
    graph = kind([*pairwise(nodes), ("1", 1)])
    graph.add_node("alone")
    drawing = uncross.draw(graph)
    assert set(drawing.pos) == set(graph)
    assert len(set(drawing.pos.values())) == len(graph)
    assert set(drawing.routes) == set(graph.edges())
    for (u, v), route in drawing.routes.items():
        assert (route[0], route[-1]) == (drawing.pos[u], drawing.pos[v])
    has_arrows = ["direction" in link for link in document(drawing)["links"]]
    assert set(has_arrows) == {graph.is_directed()}


def test_attributes_and_texts_reach_the_picture():
    graph = nx.DiGraph()
    graph.add_node("q", label="Ready?", shape="diamond", team="Blue Jays", gap=float("nan"))
    graph.add_edge("q", "go", label="yes", weight=2)
    graph.add_edge("q", "q", label="not yet")
    drawing = uncross.draw(graph)
    svg = drawing.encode("svg", color_by="team").decode()
    assert all(word in svg for word in ("Ready?", "yes", "not yet", "Blue Jays"))
    assert document(drawing)["nodes"][1]["shape"] == "diamond"
    assert len(drawing.routes["q", "q"]) > 2


def test_igraph_nodes_are_names_or_else_indices():
    graph = igraph.Graph.Full(5)
    assert set(uncross.draw(graph).pos) == set(range(5))
    graph.vs["name"] = list("abcde")
    drawing = uncross.draw(graph)
    assert (set(drawing.pos), drawing.crossings) == (set("abcde"), 1)


def test_a_data_frame_is_an_edge_list():
    frame = pd.DataFrame({"label": ["x", None], "Target": [2, 3], "Source": [1, 2]})
    drawing = uncross.draw(frame, directed=True)
    assert list(drawing.routes) == [(1, 2), (2, 3)]
    assert [label["text"] for label in document(drawing)["link_labels"]] == ["x"]
    assert list(uncross.draw(frame, source="Target", target="Source").routes) == [(2, 1), (3, 2)]
    with pytest.warns(uncross.Notice, match='line 3 names only "3"'):
        assert list(uncross.draw(frame[["label", "Target"]]).routes) == [("x", 2)]


TRIPS = pd.DataFrame({"day": [7, 8], "sender": ["Una", "Vic"], "receiver": ["Vic", "Wyn"]})
SAMPLES = pd.DataFrame({"p": [1, 2, 3, 5], "q": [2, 1, 4, 3], "r": [9, 7, 4, 4]})


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("frame", "has_index", "nodes"),
    [
        (TRIPS, False, ["Una", "Vic", "Wyn"]),
        (TRIPS.set_index("sender"), True, ["Una", "Vic", "Wyn"]),
        (TRIPS.groupby(["sender", "receiver"]).sum(), True, ["Una", "Vic", "Wyn"]),
        (TRIPS.value_counts(["sender", "receiver"]), True, ["Una", "Vic", "Wyn"]),
        (SAMPLES.corr(), True, ["p", "q", "r"]),
        (SAMPLES[["p", "q"]].corr(), True, ["p", "q"]),
        (nx.to_pandas_adjacency(nx.path_graph(3)), True, [0, 1, 2]),
        (pd.crosstab(TRIPS.sender, pd.Series(["tea", "jam"])), True, ["Una", "Vic", "jam", "tea"]),
        (
            pd.DataFrame({"weight": [1.0, 2.0], "from": ["1", "2"], "to": ["2", "3"]}),
            False,
            ["1", "2", "3"],
        ),
        (pd.DataFrame({"from": [1, 2, 4], "to": [2, 3, 1]}), False, [1, 2, 3, 4]),
    ],
)
def test_a_data_frame_is_read_as_its_csv_is(frame, has_index, nodes, tmp_path):
    frame.to_csv(tmp_path / "t.csv", index=has_index)
    drawing, from_file = uncross.draw(frame), uncross.draw(tmp_path / "t.csv")
    assert sorted(drawing.pos) == nodes
    assert {str(node): place for node, place in drawing.pos.items()} == from_file.pos
    assert drawing.routes.keys() == {line[:2] for line in drawing.lines}


@pytest.mark.filterwarnings("ignore")
def test_an_array_is_a_matrix_or_pairs():
    links = document(uncross.draw(SAMPLES.corr().to_numpy(), min_weight=0.82))["links"]
    assert [(link["from"], link["to"], round(link["weight"], 2)) for link in links] == [
        ("0", "2", -0.88)
    ]
    assert (1, 9) in uncross.draw(SAMPLES[["p", "r"]].to_numpy()).routes


@pytest.mark.filterwarnings("ignore")
def test_numbered_rows_and_columns_are_nodes_and_their_numbers_are_not():
    counts = pd.DataFrame([[3, 0, 2, 1], [0, 4, 1, 1]])
    for grid in [counts, counts.to_numpy()]:
        assert set(uncross.draw(grid).pos) == {"r0", "r1", "c0", "c1", "c2", "c3"}
    visits = pd.crosstab(pd.Series([7, 7, 8], name="guest"), pd.Series([10, 11, 11], name="room"))
    assert set(uncross.draw(visits).routes) == {(7, 10), (7, 11), (8, 11)}
    for size in [2, 3]:
        assert list(uncross.draw(SAMPLES.corr().to_numpy()[:size, :size]).pos) == [*range(size)]
    with pytest.raises(uncross.Error, match="measurements"):
        uncross.draw(SAMPLES / 7)


def test_attributes_like_the_keys_of_json_change_no_node_and_no_link():
    graph = nx.Graph([("a", "b", {"source": "b", "Target": "a"})], name="Ferry")
    graph.add_node("a", id="b", ID="c", label=pd.NA, seen=pd.NaT)
    case = document(uncross.draw(graph))
    assert [(node["id"], node["label"]) for node in case["nodes"]] == [("a", "a"), ("b", "b")]
    assert case["nodes"][0]["attributes"] == {"id": "b", "ID": "c"}
    assert case["links"][0]["attributes"] == {"source": "b", "Target": "a"}
    assert case["title"] == "Ferry"


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
def test_the_edges_of_a_graph_are_pairs_and_places_keep_their_order(kind):
    graph = kind([(9, 1, {"weight": 4}), (1, 5, {"hidden": True})])
    drawing = uncross.draw(graph.edges)
    assert (list(drawing.pos), list(drawing.routes)) == ([9, 1, 5], [(9, 1)])
    assert document(drawing)["links"][0]["weight"] == 4


def test_the_colours_of_matplotlib_are_understood():
    def read(*colors):
        graph = nx.path_graph(len(colors))
        nx.set_node_attributes(graph, dict(enumerate(colors)), "color")
        return [node["attributes"]["color"] for node in document(uncross.draw(graph))["nodes"]]

    assert read("k", "tab:red", "C1", (0, 0.2, 1)) == ["#000000", "#d62728", "#ff7f0e", "#0033ff"]
    assert read("a", "b") == ["a", "b"]


def test_pairs_may_have_weights_and_texts():
    case = document(uncross.draw(iter([("a", "b", 3), ["b", "c", "text"], ("c", "a", {})])))
    assert case["links"][0]["weight"] == 3
    assert case["link_labels"][0]["text"] == "text"


def test_text_is_dot_or_mermaid():
    assert set(uncross.draw("graph { a -- b }").pos) == {"a", "b"}
    drawing = uncross.draw("flowchart TD\n a --> b")
    assert drawing.layout == "layered"
    assert drawing.pos["a"][1] > drawing.pos["b"][1]


@pytest.mark.parametrize("layout", ["curved", "straight", "layered"])
def test_the_command_gives_the_same_drawing(layout, tmp_path):
    graph = nx.petersen_graph()
    nx.write_graphml(graph, tmp_path / "graph.graphml")
    options = ["--layout", layout, "--seed", "3", "--json"]
    command = [sys.executable, "-m", "uncross", "graph", tmp_path / "graph.graphml", *options]
    theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["cases"][0]
    ours = document(uncross.draw(graph, layout=layout, seed=3))
    assert (ours["nodes"], ours["links"]) == (theirs["nodes"], theirs["links"])


def test_a_path_is_read():
    assert len(uncross.draw(DATA / "florentine-families.csv").pos) == 15


def test_no_other_package_is_needed():
    script = "import sys, uncross; uncross.draw([(1, 2)]).pos; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert not {"networkx", "pandas", "numpy", "matplotlib"} & set(modules.stdout.decode().split())


def test_a_proof_raises_the_bound_and_names_the_callers_nodes() -> None:
    tesseract = [(one, one ^ bit) for one in range(16) for bit in (1, 2, 4, 8) if not one & bit]
    plain = uncross.draw(tesseract, prove=False)
    assert (plain.crossings, plain.optimal, plain.proof) == (8, False, [])
    for drawing in (plain.prove(), uncross.draw(tesseract, prove=True)):
        assert (drawing.lower_bound, drawing.optimal, drawing.pos) == (8, True, plain.pos)
        nodes = {node for _, paths in drawing.proof for path in paths for node in path}
        assert nodes == set(range(16))
