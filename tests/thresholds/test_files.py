import bz2
import gzip
import lzma
import shutil
import tarfile

import numpy as np
import openpyxl
import polars as pl
import pytest

from sitegen.diagnostics import FaultError, InputError
from sitegen.thresholds import read_scores

CLEAN = "label,score\n1,0.9\n0,0.25\n1,0.125\n"
BRAZILIAN = "Rótulo;Pontuação\r\nSim;0,9\r\nNão;0,25\r\nSIM;0,125\r\n"
ROWS = ([True, False, True], [0.9, 0.25, 0.125])


@pytest.fixture
def save(tmp_path):
    def write(content, name="scores.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def rows(scores):
    return scores.labels.tolist(), scores.scores.tolist()


def fault(file, **options):
    with pytest.raises(FaultError) as raised:
        read_scores(file, **options)
    return str(raised.value).removeprefix(str(file))


def workbook(file, **sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(file)
    return file


SAVED = {
    "clean": CLEAN,
    "no last newline": CLEAN.strip(),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "  "),
    "padding": CLEAN.replace(",", " , "),
    "UTF-8 with a mark": BRAZILIAN.encode("utf-8-sig"),
    "Windows-1252": BRAZILIAN.encode("cp1252"),
    "UTF-16": BRAZILIAN.replace(";", "\t").encode("utf-16"),
    "decomposed accents": BRAZILIAN.replace("ã", "a\u0303"),
    "separator hint": "sep=;\n" + BRAZILIAN,
    "titles": 'Model 7, "final"; March\nRows:,3\n\n' + CLEAN,
    "empty rows": "\n,\nlabel,score\n\n1,0.9\n , \n0,0.25\n1,0.125\n,\n\n",
    "index and other case": ",Y_True,Y Score,y_pred\n0,TRUE,.9,1\n1,False,2.5E-1,0\n2,true,+0.125,0\n",
    "quoted decimal commas": 'label,score\n1,"0,9"\n0,"0,25"\n1,"0,125"\n',
    "percentages": "label;score\n1,0;90%\n0,0;25 %\n1,0;12,5%\n",
    "trailing separators": "label,score\nyes,0.9,\nno,0.25,\nyes,0.125,\n",
    "a cell of two lines": 'note,label,score\n"a\n1,0,0.5",1,0.9\n"b, ""c""",0,0.25\n,1,0.125\n',
    "letters": "y,score\nS,0.9\nn,0.25\ns,0.125\n",
    "names of a domain": "is_fraud,Fraud Probability,prediction\n1,0.9,1\n0,0.25,0\n1,0.125,0\n",
    "a last cell of two lines": 'label,score,note\n1,0.9,"a\nb, c, d"\n0,0.25,\n1,0.125,\n',
    "an input that names a split": "by,height,y,p\ntrain,70,1,0.9\nbus,81,0,0.25\nbus,64,1,0.125\n",
    "tidymodels": "truth,.pred_class,.pred_no,.pred_yes\nyes,yes,.1,.9\nno,no,.75,.25\nyes,no,.875,.125\n",
    "H2O": "label,predict,p0,p1\n1,1,0.1,0.9\n0,0,0.75,0.25\n1,0,0.875,0.125\n",
    "hard predictions beside scores": "y_true,y_pred,y_probs\n1,1,0.9\n0,0,0.25\n1,0,0.125\n",
    "Spark's vectors": 'label,probability\n1.0,"[0.1,0.9]"\n0.0,"[0.75,0.25]"\n1.0,"[0.875,1.25E-1]"\n',
    "R's write.table": '"label" "score"\n"1" 1 0.9\n"2" 0 0.25\n"3" 1 0.125\n',
    "R's write.table with commas": '"label","score"\n"1",1,0.9\n"2",0,0.25\n"3",1,0.125\n',
    "NumPy's savetxt": "# label score\n1.000e+00 9.000e-01\n0.000e+00 2.500e-01\n1.000e+00 1.250e-01\n",
    "savetxt with another separator": "# Model 7\n# label, score\n1 0.9\n0 0.25\n1 0.125\n",
    "savetxt with commas": "# label,score\n1.0,0.9\n0.0,0.25\n1.0,0.125\n",
    "JSON Lines": '{"y": true, "p": 0.9}\n\n{"p": 0.25, "y": false, "n": {}}\n{"y": 1, "p": "0.125"}',
    "gzip": gzip.compress(BRAZILIAN.encode("cp1252"), mtime=0),
    "bzip2": bz2.compress(CLEAN.encode(), 5),
    "xz": lzma.compress(CLEAN.encode()),
    "stray quotes": 'size,label,score\n5",1,0.9\n7",0,0.25\n9,1,0.125\n',
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_as_a_clean_one(save, form):
    assert rows(read_scores(save(SAVED[form], "notas de março [1].txt"))) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        'y,score\n1,"1,234.5"\n0,"-2,000"\n',
        "y;score\n1;1.234,5\n0;−2.000\n",
        "y;score\n1;1 234,5\n0;-2 000\n",
    ],
)
def test_thousands_are_told_from_decimals_by_the_rest_of_the_column(save, text):
    assert read_scores(save(text)).scores.tolist() == [1234.5, -2000]


BAD = {
    "label,score\n1,0.9\n\n0,\n": ":4: the score is missing",
    "label,score\n1,0.9\nNA,0.2\n": ":3: the label is missing",
    "id,label,score\n1,1,0.9\n2,,\n3,0,0.1\n": ":3: the score is missing",
    'n,label,score\n"a\nb",1,0.9\nc,0,high\n': ":4: the score 'high'",
    "label,score\n1,inf\n0,0.1\n": ":2: the score 'inf'",
    "label,score\n1,0,9\n0,0,25\n": ":2: this row has 3 cells",
    "label,score,\n1,0,9,\n0,0,25,\n": ":2: this row has 4 cells",
    'label,score\n1,0.9\n0,"0.2\n1,0.3\n': ":3: a quote in this row does not close",
    "label;score\n1;0,9\n0;0,8\n0;0.25\n": ":4: the score '0.25' lacks the decimal ','",
    "label\tscore\n1\t850\n0\t1,200\n": ":3: the score '1,200' could have decimals or thousands",
    "label;score\n1;850\n0;1.200\n": ":3: the score '1.200' could have decimals or thousands",
    'y,p,size\n1,0.9,"5\n0,0.2,6\n1,0.3,7"\n0,0.1,8\n': ":2: a quote in this row closes only at line 4",
    'id,ditto,y,p\n1,",1,0.9\n2,",0,0.2\n3,a,0,0.1\n': ":2: a quote in this row closes only at line 3",
    "y,p\n1,90%\n0,25\n": ":3: the score '25' lacks the '%'",
    "y,p,sample_weight,id\n1,0.9,1,a\n0,0.2,50,b\n": ":1: 'sample_weight' looks like a weight",
    "y,p,count\n1,0.9,12\n0,0.2,50\n": ":1: 'count' looks like a weight",
    "label,score\n1,0.9\n0,0.2\n2,0.3\n": ":4: the label '2' is a third class",
    "label,score\n#REF!,0.9\n0,0.2\n1,0.3\n": ":2: the label '#REF!' is a third class, beside '0', '1'",
    "label,score\n1,0.9\n1,0.2\n": ": only one class",
    "label,score\npagou,0.1\ncalote,0.8\n": ": the labels are 'pagou', 'calote'; say which",
    "label,score\nF,0.8\nN,0.1\n": ": the labels are 'F', 'N'; say which",
    "label,score\nF,0.8\nS,0.1\n": ": the labels are 'F', 'S'; say which",
    "y,prob_0,prob_1\n1,0.3,0.8\n": ":1: the score could be any of 'prob_0', 'prob_1'",
    "y,credit_score,xgb\n1,620,0.8\n": ":1: cannot tell which column is the score",
    "y,p\n1,\n0,1\n1,NA\n0,x\n": ":2: the score is missing; fill it in or remove the row (likewise at 4, 5)",
    "label,score\n1,0.1\n2,0.8\n": ": the labels are '1', '2'; say which",
    "label,score,split\n1,0.9,test\n0,0.2,\n": ":3: the split is missing",
    "label,score,score\n1,0.9,0.8\n": ":1: 2 columns are named 'score'",
    "label,score,prob\n1,0.9,0.8\n": ":1: the score could be any of 'score', 'prob'",
    "1,0.9\n0,0.2\n": ": there is no header",
    "label,score\n\n": ": there are no rows",
    "": ": the file is empty",
    b"PK\x03\x04 cut short": ": cannot read this as a whole Excel workbook",
    gzip.compress(
        tarfile.TarInfo("scores.csv").tobuf() + CLEAN.encode(), mtime=0
    ): ": this file is compressed or",
    b"PAR1 cut short": ": cannot read this as a whole Parquet file",
    gzip.compress(CLEAN.encode(), mtime=0)[:-9]: ": cannot unpack this",
    b"\x28\xb5\x2f\xfd zstd": ": this file is compressed",
    '{"y": 1, "p": 0.9}\n\n{"y": 0, "p":\n': ":3: this line is not one whole JSON object",
    '[{"y": 1, "p": 0.9}]': ":1: this line is not one whole JSON object",
    '{"y": 1, "p": 0.9}\n' * 300 + '{"y": 0, "p": NaN}': ":301: the score is missing",
    'y,p\n1,"[0.1,0.2,0.7]"\n': ":2: the score '[0.1,0.2,0.7]'",
}


@pytest.mark.parametrize("content", BAD, ids=BAD.values())
def test_a_bad_file_gets_its_line_and_cause(save, content):
    assert fault(save(content)).startswith(BAD[content])


def test_unclear_columns_are_listed_and_can_be_named(save):
    file = save("Carteira de março\n\nSituação,modelo_a\npagou,0.1\nCalote,0.8\n")
    message = fault(file)
    assert message.startswith(":3:") and "--label" in message and "'Situação', 'modelo_a'" in message
    assert "did you mean 'modelo_a'" in fault(file, label="situacao", score="modelo")
    assert "no label is 'x'" in fault(file, label="situacao", score="modelo_a", positive="x")
    assert rows(read_scores(file, "situacao", "modelo_a", positive="calote")) == ([False, True], [0.1, 0.8])


def test_splits_go_by_their_usual_names(save):
    file = save("conjunto,y,p\nValidação,1,0.9\nTest set,0,0.25\nval.,0,0.125\n")
    scores = read_scores(file)
    assert {name: rows(split) for name, split in scores.items()} == {
        "validation": ([True, False], [0.9, 0.125]),
        "test": ([False], [0.25]),
    }
    assert scores["teste"] is scores["test"] and "train" not in scores
    assert list(read_scores(file, split="")) == ["all"]
    with pytest.raises(InputError, match="every test row is negative"):
        scores["test"].sweep.at(0.5)
    with pytest.raises(InputError, match="pick one"):
        rows(scores)


@pytest.mark.parametrize(
    ("values", "splits"),
    [
        ("DEV VAL OOT", "dev validation test"),
        ("Dev out-of-time", "validation test"),
        ("test holdout", "test holdout"),
    ],
)
def test_samples_with_different_names_are_never_pooled(save, values, splits):
    file = save("sample,y,p\n" + "".join(f"{value},1,0.9\n{value},0,0.2\n" for value in values.split()))
    assert "if it is the split" in fault(file)
    assert list(read_scores(file, split="sample")) == splits.split()


@pytest.mark.parametrize("form", ["csv", "parquet", "xlsx"])
def test_training_rows_are_not_pooled_because_their_column_has_an_odd_name(tmp_path, form):
    stages = pl.Series(["Treino"] * 298 + ["Teste"] * 2, dtype=pl.Categorical)
    table, file = pl.DataFrame({"y": [1, 0] * 150, "p": 0.5, "fase": stages}), tmp_path / f"a.{form}"
    if form == "xlsx":
        workbook(file, data=[table.columns, *table.rows()])
    else:
        getattr(table, f"write_{form}")(file)
    assert "the column 'fase' holds 'Treino': if it is the split" in fault(file)
    assert [list(read_scores(file, split=name)) for name in ("fase", "")] == [["train", "test"], ["all"]]


def test_a_weight_is_ignored_on_request_and_any_split_name_is_kept(save):
    assert rows(read_scores(save("y,p,peso\n1,0.9,5\n0,0.25,1\n1,0.125,2\n"), "y", "p")) == ROWS
    assert len(dict(read_scores(save("y,p,split\n1,0.9,№ 1\n0,0.2,test\n")))) == 2


@pytest.mark.slow
def test_a_long_file_keeps_every_bit_and_every_line(save):
    scores = np.random.default_rng(0).random(250_000) ** 9
    lines = [f"{row % 2},{score!r},{'ação' * (row == 240_000)}" for row, score in enumerate(scores.tolist())]
    lines[5] += '"two\nlines"'
    text = "label,score,note\n" + "\n".join(lines)
    done = []
    assert np.array_equal(read_scores(save(text.encode("cp1252")), progress=done.append).scores, scores)
    assert done[0] < done[-1] == 1
    assert fault(save(text + "\n\n1,?,")).startswith(":250004: the score is missing")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_longer_than_the_sample_reads_wherever_that_ends(save, monkeypatch, encoding):
    file = save(BRAZILIAN.encode(encoding))
    for size in range(4, 40):
        monkeypatch.setattr("sitegen.thresholds.reading.delimited.SAMPLE_BYTES", size)
        assert rows(read_scores(file)) == ROWS


def test_a_workbook_keeps_full_precision_and_its_row_numbers(tmp_path):
    cells = [[], [None, "Scores"], [None, "Label", "Score"], [None, True, 0.123456789012345], []]
    cells += [[None, 0, "0,25"], [None, "sim", 1e-12]]
    file = workbook(tmp_path / "a.xlsx", notes=[["Read me"]], data=cells)
    assert rows(read_scores(file)) == ([True, False, True], [0.123456789012345, 0.25, 1e-12])
    assert fault(workbook(file, data=[*cells, [None, 1]])).startswith(":8: the score is missing")
    assert fault(workbook(file, data=[*cells, [None, 1, True]])).startswith(":8: the score 'true'")
    lost = workbook(file, notes=[["Read me"]], data=[*cells, [None, "#N/A", "#REF!"]])
    assert fault(lost).startswith(":8: this row has only errors")


def test_two_sheets_of_scores_need_a_choice(tmp_path):
    header = ["label", "score"]
    file = workbook(
        tmp_path / "a.xlsx", march=[header, [1, 0.5], [0, 0.1]], april=[header, [0, 0.2], [1, 0.7]]
    )
    assert "'march', 'april'" in fault(file)
    assert rows(read_scores(file, sheet="april")) == ([False, True], [0.2, 0.7])


def test_parquet_keeps_float32_and_names_the_row(tmp_path):
    file = tmp_path / "a[1].parquet"
    pl.DataFrame({"label": [True, False], "score": pl.Series([0.7, 0.1], dtype=pl.Float32)}).write_parquet(
        file
    )
    assert read_scores(file)["all"].sweep.at(0.7).tp == 1
    pl.DataFrame({"label": [1, 0], "score": [0.7, None]}).write_parquet(file)
    assert fault(file).startswith(":2: the score is missing")


def test_files_past_the_limits_are_refused(tmp_path):
    with (tmp_path / "large.csv").open("wb") as stream:
        stream.truncate(2_000_000_001)
    assert "limit of 2 GB" in fault(tmp_path / "large.csv")
    pl.select(label=pl.repeat(True, 50_000_001), score=True).write_parquet(tmp_path / "long.parquet")
    assert "limit of 50,000,000 rows" in fault(tmp_path / "long.parquet")


@pytest.mark.parametrize("zipped", [False, True])
def test_the_parts_of_a_folder_are_one_table(tmp_path, zipped):
    def saved(files):
        (folder := tmp_path / "scores").mkdir(exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        return shutil.make_archive(tmp_path / "packed", "zip", tmp_path, "scores") if zipped else folder

    parts = {"part-0.csv": b"y,p\n1,0.9\n", "part-1.csv": b"", "_SUCCESS": b"", ".part-0.csv.crc": b"x"}
    parts["part-2.csv.gz"] = gzip.compress(b"y,p\n0,0.25\n1,0.125\n")
    assert rows(read_scores(saved(parts))) == ROWS
    assert "part-3.csv:3: the label '7' is a third" in fault(saved({"part-3.csv": b"y,p\n1,0.5\n7,0.5\n"}))
    assert "part-3.csv:1: this part has other columns" in fault(saved({"part-3.csv": b"y,score\n1,0.5\n"}))
    assert "not the parts of one table" in fault(saved({"train.csv": CLEAN.encode()}))


def test_an_archive_that_unpacks_past_the_limit_is_refused(save, monkeypatch):
    monkeypatch.setattr("sitegen.thresholds.reading.unpacking.MAX_BYTES", 1000)
    assert "larger than the limit" in fault(save(gzip.compress(CLEAN.encode() * 100)))


def test_the_positive_class_picks_its_own_column_of_probabilities(save, tmp_path):
    file = save("class,.pred_bad,.pred_good\nbad,0.9,0.1\ngood,0.25,0.75\nbad,0.125,0.875\n")
    assert "say which is the positive class" in fault(file)
    assert rows(read_scores(file, positive="bad")) == ROWS
    assert rows(read_scores(file, positive="good")) == ([False, True, False], [0.1, 0.75, 0.875])
    vectors = [{"type": 1, "values": [score, 1 - score]} for score in ROWS[1]]
    pl.DataFrame({"label": [0.0, 1.0, 0.0], "probability": vectors}).write_parquet(file := tmp_path / "part")
    assert rows(read_scores(file, positive=0)) == ROWS


@pytest.mark.parametrize("form", ["csv", "xlsx", "parquet", "ndjson"])
def test_weights_amounts_and_groups_are_read_from_every_format(tmp_path, form):
    def saved(**changes):
        columns = {
            "y": ROWS[0],
            "p": ROWS[1],
            "w": [1, 2, 3],
            "due": [0.1234567890123, 0, 7],
            "in": ["a", None, "A"],
        }
        table, file = pl.DataFrame(columns | changes, strict=False), tmp_path / f"a.{form}"
        if form == "xlsx":
            return workbook(file, data=[table.columns, *table.rows()])
        getattr(table, f"write_{form}")(file)
        return file

    found = read_scores(saved(), weight="w", fn_amount="due", by="in")["all"]
    assert (found.weights.tolist(), found.fn_amounts.tolist()) == ([1, 2, 3], [0.1234567890123, 0, 7])
    assert (found.groups.codes.tolist(), found.groups.names) == ([0, 1, 0], ["a", ""])
    line = 3 if form in ("csv", "xlsx") else 2
    assert fault(saved(w=[1, -2, 3]), weight="w").startswith(f":{line}: a weight must lie between")
    assert fault(saved(w=[1, None, 3]), weight="w").startswith(f":{line}: the weight is missing")


def test_amounts_are_read_as_the_scores_write_their_decimals(save):
    file = save("y;p;saldo;limite\n1;0,9;R$ 1.200;1.234,50 €\n0;0,2;R$ 850;12,5\n")
    found = read_scores(file, fn_amount="saldo", fp_amount="limite")["all"]
    assert (found.fn_amounts.tolist(), found.fp_amounts.tolist()) == ([1200, 850], [1234.5, 12.5])
    file = save('y,p,due\n1,0.9,"$1,200"\n0,0.2,$850\n')
    assert read_scores(file, fn_amount="due")["all"].fn_amounts.tolist() == [1200, 850]


def test_an_amount_that_whole_scores_leave_open_is_refused_unless_it_is_stored_as_a_number(save):
    file = save("y\tscore\tsaldo\n1\t480\tR$ 850\n0\t720\tR$ 1.200\n")
    assert fault(file, fn_amount="saldo").startswith(":3: the amount 'R$ 1.200' could have decimals or")
    saldo = pl.Series(["850", "1.2"]).cast(pl.Decimal(9, 3))
    pl.DataFrame({"y": [1, 0], "score": [480, 720], "saldo": saldo}).write_parquet(file)
    assert read_scores(file, fn_amount="saldo")["all"].fn_amounts.tolist() == [850, 1.2]


def test_a_missing_file_and_an_empty_folder_are_faults(tmp_path):
    assert "cannot read this file" in fault(tmp_path / "absent.csv")
    assert "folder" in fault(tmp_path)
