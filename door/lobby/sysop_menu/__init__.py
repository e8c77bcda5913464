"""The sysop's menu. It calls the same code as the commands.

To add to it, give `home` or one of its screens another `Action`, and make the change through
`actions.carry_out`, which checks who asks and logs it.
"""
