from iremember_cli.cli.main import run

run()
