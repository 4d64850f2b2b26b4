import doctest
import shlex

from manual import examples


def test_the_examples_of_the_manual_run_as_shown(make_site, monkeypatch):
    found = examples("docs/thresholds.md")
    site = make_site({example.file: example.text for example in found if example.file})
    monkeypatch.chdir(site.root)
    commands = [line for example in found if example.language == "sh" for line in example.text.splitlines()]
    runs = [site.run(*shlex.split(command, comments=True)[1:]) for command in commands]
    assert {run.returncode for run in runs} == {0}, [run.output for run in runs]
    (printed,) = (example.text for example in found if example.language == "text")
    assert runs[0].stdout.startswith(printed)

    session = "\n".join(example.text for example in found if example.language == "pycon")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "", "", 0))
    assert tried and not failed
