import doctest
import runpy
import shlex

import pytest

from manual import examples


def output_of(command, site):
    program, *words = shlex.split(command)
    if program == "python":
        runpy.run_path(words[0])
        return ""
    run = site.run(*words)
    assert run.returncode == 0, run.output
    return run.stdout


@pytest.mark.slow
def test_the_examples_of_the_manual_run_as_shown(make_site, monkeypatch):
    found = [*examples("docs/thresholds.md"), *examples("docs/threshold-reference.md")]
    site = make_site({example.file: example.text for example in found if example.file})
    monkeypatch.chdir(site.root)
    printed = []
    for example in found:
        if example.language == "sh":
            printed = [output_of(line, site) for line in example.text.splitlines()]
        elif example.language == "text":
            assert any(example.text in output for output in printed), printed
        elif example.language == "console":
            command, _, stop = example.text.removeprefix("$ ").partition("\n")
            assert site.run(*shlex.split(command)[1:]).stderr == stop

    session = "\n".join(example.text for example in found if example.language == "pycon")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "", "", 0))
    assert tried and not failed
