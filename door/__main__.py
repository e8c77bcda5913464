from door.sysop.cli import main

main()
