import ast

from ccgformer.modeling import remote_code
from ccgformer.modeling.families import FAMILIES


def test_no_two_files_share_a_flat_name():
    names = [remote_code.flat_name(path) for path in remote_code.source_files()]
    assert len(names) == len(set(names))


def test_saved_code_is_flat_and_whole(tmp_path):
    remote_code.save_code(map(remote_code.reference, FAMILIES.values()), tmp_path)
    saved = {path.stem: ast.parse(path.read_text("utf-8")) for path in tmp_path.iterdir()}
    assert {"modeling_parser", "ccg_category", "parser_search_beam"} <= saved.keys()
    for name, code in saved.items():
        for node in (node for node in ast.walk(code) if isinstance(node, ast.ImportFrom)):
            if node.level:
                assert node.level == 1 and node.module in saved, f"{name} imports {node.module}"
            else:
                assert not node.module.startswith("ccgformer"), f"{name} imports {node.module}"


def test_a_taggers_checkpoint_holds_no_parser(tmp_path):
    remote_code.save_code([remote_code.reference(FAMILIES["taginsert"])], tmp_path)
    assert (tmp_path / "modeling_taginsert.py").exists() and not any(tmp_path.glob("*parser*"))
