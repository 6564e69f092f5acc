"""The game's texts in English.

A line is "name = text". An indented line continues the text; a lone "." is a blank line.
Words in {braces} are filled in by the program. A text that another language lacks comes from here.
"""

TEXTS = """
language.name = English
language.font.win32 = Segoe UI
language.font.darwin = Helvetica Neue
language.tk = en
language.font.linux = DejaVu Sans
title = Classroom Tetris

# Buttons and small words
back = Back
ok = OK
yes = Yes
no = No
menu = Leave the game
pause = Pause
resume = Resume
restart = Restart
continue = Continue
settings = Settings
help = Help
quit = Quit
inspector = Inspector
positions = Positions
replay = Replay
guide = Guide
speed = Speed
sound = Sound
sound.on = Sound: on
sound.off = Sound: off
full_screen = Full screen
all_files = All files
practice = A practice game sets no best score.
practice.short = Practice game
loading = Opening the game…
cancel = Cancel
discard = Discard
save = Save
unsaved = Not saved

# The menu
menu.subtitle = Choose a game, and press Enter
menu.level = Level {level}
menu.two = Two players
menu.computer = Play the computer
menu.demo = Watch the computer
menu.records = Records
menu.student = Do the assignment
menu.teacher = Teach
menu.best = Best {best}   {name}
menu.tally = Wins {left} : {right}
menu.beaten = Beat {who}
records = Records
seed = Seed
seed.is = Seed {seed}
seed.about = Type a number, and every game that you start will get the same blocks, until you close the window. Leave it empty for new blocks each time.
seed.bad = A seed is a whole number of up to {most} digits.
mode.classic = Classic
mode.mini = Mini
mode.modern = Modern
mode.sprint = Sprint
mode.duel = Duel
mode.modern-duel = Modern duel
mode.demo = Demo
mode.modern-demo = Modern demo
about.classic = Plain Tetris, {width} columns wide and {height} rows high. Fill a row and it goes.
about.mini = The classic game on {height} rows and {width} columns, with the blocks {letters} only.
about.modern = Today's rules, on {height} rows and {width} columns: wall kicks, hold, previews and T-spins.
about.sprint = Modern rules against the clock: clear {goal} lines as fast as you can.
about.continue = Go on with the game that you left, or choose a card for a new one.
about.two = Two boards, one keyboard. The lines that you clear push up your friend's stack.
about.computer = A duel against an easy, a medium or a hard computer.
about.records = The five best results of each mode, with their replays. Other replays open there too.
about.duel = Two boards, one keyboard. The rows that you remove push up your opponent's stack. Either side can be the computer.
about.modern-duel = Two boards under the modern rules. Larger clears send more rows.
about.demo = The computer plays the classic game, and shows why it chose each place.
about.modern-demo = The computer plays under the modern rules, and shows why it chose each place.
about.positions = Positions to step through in the inspector: ready ones, ones that you draw, or a board file.
about.seed = Games with the same seed get the same blocks. Give a class one number, and everybody plays the same game.

# Beside the board
panel.next = Next
panel.hold = Hold
panel.score = Score
panel.rows = Lines
panel.level = Level
panel.best = Best
panel.time = Time
panel.pace = Blocks a second
panel.grade = Grade
action.left = Left
action.right = Right
action.turn = Rotate
action.back = Rotate left
action.down = Soft drop
action.drop = Hard drop
action.hold = Hold
side.solo = One player
side.left = Left player
side.right = Right player
player.human = Person
player.you = You
player.easy = Easy computer
player.medium = Medium computer
player.hard = Hard computer
clear.spin = T-spin
clear.mini_spin = Mini T-spin
clear.1 = single
clear.2 = double
clear.3 = triple
clear.4 = Tetris!
clear.back_to_back = Back-to-back
clear.combo = Combo ×{count}
clear.empty_board = All clear!
clear.level = Level {count}
clears.1 = Singles
clears.2 = Doubles
clears.3 = Triples
clears.4 = Tetrises
key.Left = ←
key.Right = →
key.Up = ↑
key.Down = ↓
key.space = Space
key.Return = Enter
key.Escape = Esc
key.period = .
key.comma = ,
key.slash = /
key.semicolon = ;
key.plus = +
key.minus = −
key.Shift_L = Shift
key.Shift_R = Right Shift
keypad = Numpad {digit}

# Pause and the end
pause.title = Paused
pause.restart_title = Restart?
keep = Which game should be kept?
keep.about = Only one unfinished game is kept, and you have an earlier one: {mode}, played for {time}.
keep.other = The earlier one
keep.this = This one
result.over = Game over
result.finished = Finished!
result.again = Play again
result.inspect = Step back
result.watch = Watch the replay
result.record = New record!
result.place = No. {place} of all time
result.name = Enter your name
name = Your name
name.about = It stands beside this result in the records, and beside your next ones until you change it.
result.save = Save replay
result.saved = Saved as {file}
best.title = Best results
best.none = No record yet
best.rows = {rows} lines
best.advice = Choose a result with an arrow to watch its game.
duel.rules = Rules
duel.start = Start
duel.rematch = Rematch
duel.winner = {name} wins!
duel.you_win = You win!
duel.draw = A draw
duel.numbers = Score {score}   Lines {rows}
replay.title = Replay: {mode}
replay.open = Open a replay file…
replay.jump = Jump 5 seconds
replay.space = Pause, or watch again

# The demonstration
demo.heading = Why here? Value × weight
demo.total = Sum
demo.take_over = Take over
demo.give_back = Let the computer play
feature.landing_height = Landing height
feature.eroded_cells = Eroded cells
feature.row_transitions = Row changes
feature.column_transitions = Column changes
feature.holes = Holes
feature.wells = Wells
feature.hole_depth = Hole depth
feature.rows_with_holes = Rows with holes
feature.diversity = Diversity

# Help
help.title = Help: {mode}
help.classic = Move and turn the falling block so that it fills whole rows. Removing 1, 2, 3 or 4 rows at once scores {points}. You lose when a block comes to rest sticking out above the board.
help.levels = The level rises at {scores} points, and your grade rises to {grades}.
help.speed = A block falls one row every {speeds} ms.
help.speeds = From level to level, a block takes {speeds} ms to fall one row.
positions.empty = An empty board
help.modern = A blocked turn tries four nearby places. You may hold one block, once between two landings. A block locks {delay} ms after it lands; moving it restarts that, up to {most} times.
  .
  Removing 1 to 4 rows scores {points}, times the level. T-spins, clears in a row and an empty board score more. You lose when a new block has no room, or one locks wholly above the board.
help.more.duel = Each row that you remove pushes a striped row in under the other stack. Whoever tops out first loses.
help.more.modern-duel = The red bar shows incoming rows. Your own clears cancel them; the rest rise after your next lock.
help.more.demo = + and − change the speed. Tab hands the game to you, and back.
help.more.modern-demo = + and − change the speed. Tab hands the game to you, and back.

# Settings
setting.language = Language
setting.theme = Theme
setting.muted = Mute the sound
setting.ghost = Ghost piece: show where it will land
setting.letters = Letters on the tiles
setting.less_motion = Reduce motion and flashes
setting.repeat_delay = A held key repeats after
setting.repeat_every = and then every
setting.drop_speed = Speed of a held soft drop
value.drop_speed = × {value}
setting.text_size = Size of code and the guide
setting.games_only = Hide the assignment and teaching
value.repeat_delay = {value} ms
value.repeat_every = {value} ms
value.text_size = {value}
theme.dark = Dark
theme.light = Light
keys.open = Change the keys…
keys.title = Keys
keys.reset = Restore the defaults
keys.choose = Choose an action, then press a key for it.
keys.press = Press a key to add it, or one of its present keys to remove that. Esc cancels.

# Positions
positions.open = Open a board file…
positions.ready = Ready positions
positions.saved = Your own
positions.new = Draw a new position…
positions.edit = Edit…
positions.delete = Delete
positions.only_saved = Only a position of your own can be deleted.
positions.sure = Delete "{name}"? It cannot be brought back.
editor = Draw a position
editor.cells = 1. Click or drag on the board to fill and empty cells.
editor.blocks = 2. Choose the blocks. The first is the falling one.
editor.place = 3. Put the falling block in its place. The game's keys work too.
editor.name = 4. To keep it in the list, give it a name and save.
editor.clear = Empty the board
editor.remove = Remove the last
editor.any = None chosen yet
editor.to_start = To the top
editor.step = Step through
editor.full_row = A row needs an empty cell: the game would have removed a full one.
editor.no_name = Give the position a name.
editor.name_taken = There is already a position named "{name}". Replace it?
editor.replace = Replace
editor.saved = "{name}" is saved in the list of positions.
editor.unsaved = This position has changes that are not saved.
key.Delete = Del
key.Prior = PgUp
key.Next = PgDn
positions.file = A board file is a text file that you can type in Notepad. Each line is a row, and the last line rests on the floor.
  .
  Write . for an empty cell, and # or a block's letter for a filled one. In this mode a row has {width} cells.
position.wall = Against the wall
position.refused_turn = A refused turn
position.four_rows = Four rows at once
position.gap = Rows with a gap between them
position.saved = The clear that saves the game
position.end = The end
position.kick = Modern: a wall kick
position.t_spin = Modern: a T-spin double
watch.wall = Press {key}. Watch the copy go one column too far, and be thrown away while the real block stays as it was.
watch.refused_turn = Press {key}. The grid is turned cell by cell, but the turned copy has no room in the shaft.
watch.four_rows = Press {key}, and step into remove_full_rows. Watch x stay the same while four rows go.
watch.gap = Press {key}. Two rows are full, with another between them. How far does each remaining row fall?
watch.saved = Press {key}. The block sticks out at the top, but the row that it fills brings it back in: watch top + count.
watch.end = Press {key}. The block sticks out at the top and no row goes, so top + count stays below 0.
watch.kick = Press {key}. The first offset is beyond the wall; the second moves the T one column to the right.
watch.t_spin = Press {key} to turn the T into the slot, then drop it. Three filled corners make it a T-spin.

# The inspector
live.step = Stop and step
live.not_yet = It has not run here yet. Play on to see it run.
live.close = Close
step = Step {number}: {words}
source.hidden = Hidden: the assignment asks you to write this.
step.tick = Tick
step.by_key = Key press
step.by_tick = Gravity
step.by_InitGame = A new game
step.by_Update = Painting
step.back = Back
step.into = Into
step.over = Next
step.out = Out
step.to_line = To line
step.no_move = No move is under way. Begin one, click a line, and press F3.
step.no_line = First click the line that you want to run to.
step.not_reached = Line {line} does not run in the rest of this move.
step.finish = Finish
step.play_on = Play on
step.close = Close
step.stopped = The code was stopped here.
step.count = Inputs played: {done} of {total}
step.rest.ready = Stopped. Press a game key, or F4 for a tick.
step.rest.replay = The replay has stopped. F8 steps into its next input.
step.rest.over = The game is over. F6 steps back into its last move.
step.how = F8 runs the marked line. F7 goes into the helper that it calls, and F10 comes out again. F3 runs to a line that you have clicked, and F9 to the end of the move. F6 goes back by a line, and Backspace by a whole key press. I steps through InitGame, and U through Update.
outcome = {call}: {words}
outcome.moved = now at x = {x}, y = {y}
outcome.turned = turned
outcome.locked = landed, and fixed in the board
outcome.cleared = fixed; removed row {rows}; score +{points}
outcome.ended = the game is over
outcome.dealt = dealt {letter}
outcome.same = nothing changed
outcome.changed = changed the game, but the block stayed
outcome.InitGame = made a new game
outcome.Update = returned the picture
outcome.refused = refused, {reason}
outcome.wall = cell ({x}, {y}) is beyond the wall
outcome.floor = cell ({x}, {y}) is below the floor
outcome.filled = cell ({x}, {y}) is already filled

# The seven functions and their steps, for the inspector and the starter file
does.InitGame = Return a new game.
does.GetPlayerInput = Call the function that a key stands for.
does.BlockMove = Shift the falling block one column: dy is -1 for left, +1 for right.
does.BlockRotate = Turn the falling block a quarter turn.
does.BlockDown = Lower the falling block one row. If it cannot fall, it lands.
does.GenerateBlock = Return a new block at the start position.
does.Update = Return the picture: the board with the falling block in it.
does.ChooseKeys = Return the keys to press for the falling block. It is then dropped.
step.Update.1 = Copy the board, row by row.
step.Update.2 = Write the falling block's cells into the copy, except those above the board.
step.Update.3 = Return the copy.
step.BlockMove.0 = If the game is over, do nothing.
step.BlockMove.1 = Copy the falling block.
step.BlockMove.2 = Add dy to the copy's y.
step.BlockMove.1-2 = Copy the falling block, and add dy to the copy's y.
step.BlockMove.3 = Test whether the copy is blocked.
step.BlockMove.4 = If it is not blocked, the copy becomes the falling block.
step.BlockRotate.0 = If the game is over, do nothing.
step.BlockRotate.1 = Copy the falling block, with its grid.
step.BlockRotate.2 = Turn the copy's grid: its [i][j] comes from [j][3 - i].
step.BlockRotate.3 = Test whether the copy is blocked.
step.BlockRotate.4 = If it is not blocked, the copy becomes the falling block.
step.GenerateBlock.1 = Choose a letter, each as likely as the others.
step.GenerateBlock.2 = Make a new grid of that shape.
step.GenerateBlock.3 = Return a block with that grid, just above the middle of the board.
step.InitGame.1 = Make a game, with its own random numbers.
step.InitGame.2 = Give it an empty board, in which every row is a list of its own.
step.InitGame.3 = Generate the falling block and the next block, and return the game.
step.BlockDown.0 = If the game is over, do nothing.
step.BlockDown.1 = Copy the falling block.
step.BlockDown.2 = Add 1 to the copy's x.
step.BlockDown.1-2 = Copy the falling block, and add 1 to the copy's x.
step.BlockDown.3 = Test whether the copy is blocked.
step.BlockDown.4.1 = If it is blocked, fix the falling block in the board.
step.BlockDown.4.2 = From the bottom up, remove every full row; count them, and score.
step.BlockDown.4.3 = Take the row of the block's highest cell.
step.BlockDown.4.4 = If that row plus the count is below 0, the game is over.
step.BlockDown.4.5 = Otherwise the next block becomes the falling one.
step.BlockDown.4.6 = And a new next block is generated.
step.BlockDown.5 = If it is not blocked, the copy becomes the falling block.
step.GetPlayerInput.0 = If the game is over, do nothing.
step.GetPlayerInput.1 = "a" moves the block left, and "d" moves it right.
step.GetPlayerInput.2 = "w" turns it.
step.GetPlayerInput.3 = "s" lowers it one row.
step.GetPlayerInput.4 = A space lowers it again and again, until it is fixed.
step.modern.GetPlayerInput.2 = "w" turns the block clockwise, and "q" turns it back.
step.modern.GetPlayerInput.3 = "s" lowers it one row, but never locks it.
step.modern.GetPlayerInput.5 = "c" puts it on hold.
step.modern.BlockRotate.1 = Turn the grid, and look up the five offsets.
step.modern.BlockRotate.2 = Make a copy at the next offset.
step.modern.BlockRotate.3 = Test whether the copy fits at this offset.
step.modern.BlockDown.4.1 = If it is blocked, look for a T-spin, fix the block and remove full rows.
step.modern.BlockDown.4.2 = Score, at the level before the clear.
step.modern.BlockDown.4.3 = The game ends if the block is wholly above the board, or the goal is reached.
step.modern.BlockDown.4.4 = The next block becomes the falling one.
step.modern.GenerateBlock.1 = If the queue is running low, shuffle a new bag of seven.
step.modern.GenerateBlock.2 = Deal the first block in the queue.

# A check's result
status.pass = pass
status.fail = fail
editor.long_name = A name has at most {most} characters.

# The command line
usage = Usage
    tetris                                   the menu
    tetris classic|mini|modern|sprint|duel|demo [options]
    tetris replay FILE [--json]              watch it, or print how it ended
    tetris --self-test | --version | --help
  .
  Options
    --seed N         the same number deals the same blocks
    --level N        the level to start at
    --lang en|zh     the language, for this run
    --mute           no sound, for this run
    --board FILE     start from the position in this file
    --blocks TIO     deal these blocks first
    --rules modern   modern rules in a duel or a demo
    --left WHO       in a duel: human, easy, medium or hard; also --right WHO
    --keys "aaw "    no window: play these keys and print the picture
                     (a d w s and space; q and c in modern; twice in a duel)
    --trace          with --keys: print every engine line that runs
    --json           print the final state as the last line
    --record FILE    save the replay there
keys.result = score {score}  rows {rows}  level {level}
keys.over =   game over
self_test.window = the window
self_test.modes = a game and its replay in every mode
self_test.resume = continuing a game
self_test.languages = languages
self_test.sounds = sounds
self_test.inspector = the inspector
self_test.files = bundled files
self_test.passed = The self-test passed.
self_test.failed = The self-test FAILED.

# Errors
error.problem = That did not work
error.title = Something went wrong
error.words = The game met an error that it did not expect, and has gone back to the menu.
  .
  {error}
  {place}
  .
  The details are in {log}
problem.bad_option = I do not understand "{found}". See --help for the commands and options.
problem.needs_value = {option} needs a value after it. See --help.
problem.bad_choice = {option} does not know "{found}". Choose from: {choices}.
problem.bad_number = {option} needs a whole number, not "{found}".
problem.not_here = {option} cannot be used with "{command}". See --help.
problem.needs_file = "{command}" needs the name of one file. Put quotes round a name that has spaces.
problem.trace_needs_keys = --trace needs --keys, as in: --keys "aw" --trace
problem.keys_once = Give --keys once. Only a duel takes it twice.
problem.keys_twice = A duel needs --keys twice: for the left player, then for the right. One may be "".
problem.no_such_level = There is no level {level} here. Choose a --level from 1 to {top}.
problem.no_tkinter = This Python has no tkinter, which draws the window. On Debian or Ubuntu run "sudo apt install python3-tk"; with Homebrew, "brew install python-tk"; on Windows, run Python's installer again and tick "tcl/tk".
problem.no_display = The window cannot open ({reason}). Run this on a desktop, set DISPLAY, or play without a window: --keys "aw "
problem.unknown_cell = line {line}: {found} is not a cell. Use . for empty, and # or one of {letters} for filled.
problem.wrong_width = line {line}: the row has {found} cells, but the board is {width} wide. Write . for each empty cell, and check the mode.
problem.full_row = line {line}: the row is full. Leave at least one cell empty: write . there.
problem.too_many_rows = line {line}: too many rows. The board is {height} high.
problem.one_wall = line {line}: a wall is missing, or something stands outside the walls. Begin and end the row with a wall.
problem.zero_or_letter = line {line}: 0 could be an empty cell or the letter O. Write the whole board with 0 and 1, or without any 0.
problem.second_board = line {line}: the board has ended, and something else begins here. A file holds one board.
problem.open_list = line {line}: the list's brackets do not match.
problem.bad_list_item = line {line}: {found} is not a cell. In a list, a cell is 0, 1 or a character in quotes.
problem.unknown_block = --blocks: {found} is not a block. Choose from: {letters}.
problem.empty_rules = The mode "{mode}" needs at least one row, one letter, and speeds above 0. Its Rules are in engine/rules.py or engine/matches/modes.py.
problem.no_shape = The mode "{mode}" deals {letter}, which has no shape. Draw one in SHAPES, in engine/blocks.py, under a capital letter.
problem.bad_shape = The picture of {letter} must be square, and have a # in it. Fill it up with dots, in SHAPES in engine/blocks.py.
problem.narrow_board = The mode "{mode}" deals {letter}, so its board needs a width of at least {size}. Its Rules are in engine/rules.py or engine/matches/modes.py.
problem.shape_not_dealt = SHAPES has {letter}, but no mode deals it. Add it to letters, in engine/rules.py.
problem.key_without_action = GetPlayerInput in engine/{rules}.py asks about "{key}", but no key gives it that. Add a line to ACTIONS in common/saved/bindings.py, such as: "my_move": Action("{key}", solo="{key}"),
problem.action_without_key = ACTIONS has "{action}", but no GetPlayerInput knows its key. Add a branch to the one in engine/classic.py or engine/modern.py: elif key == "{key}":
problem.bad_game_key = In ACTIONS, in common/saved/bindings.py, "{action}" gives GetPlayerInput "{key}". That must be one character which no other action has.
problem.bad_default_key = In ACTIONS, in common/saved/bindings.py, "{action}" needs another key. {why}
problem.bad_key_name = In ACTIONS, in common/saved/bindings.py, "{action}" names the key "{key}", which Tk does not know. Names look like e, space, Return, Left and BackSpace.
problem.bad_colour = common/theme.py has the colour "{colour}", which Tk does not know. Write a name such as "pink", or "#ffc0cb".
problem.other_rules = it was played with the board and blocks {then}, and this program has {now}.
problem.position_too_large = This position needs a board of at least 20 rows and 10 columns, and the usual blocks.
problem.no_source = The inspector shows the source files, and this exe was built without them. These two builds have them:
  .
  python tools/build_exe.py --game-only
  python tools/build_exe.py (with the course too)
problem.no_such_feature = WEIGHTS names "{feature}", so engine/computer/features.py needs a function {feature}(drop) that returns a number.
problem.no_such_file = there is no such file or folder. Check the name and the path.
problem.is_folder = that is a folder. Name a file.
problem.file_error = it cannot be opened or written ({reason}). Is it read-only, or open in another program?
problem.other_kind = it already exists and is another kind of file, so it is left as it is. Give the name of a new file to write.
problem.empty_name = A file or folder name is empty. Give a name.
problem.too_big = the file is too big. The limit is {most} KB.
problem.not_text = that is not a text file. Save it as plain text, in UTF-8.
problem.not_json = line {line} is not valid JSON. The file is cut short, damaged, or not a replay.
problem.not_a_replay = that is not a replay of this game.
problem.newer_file = the file is in format {found}, and this program reads up to {known}. Use a newer release.
problem.damaged_replay = the replay is damaged at "{part}".
problem.replay_too_long = A replay holds at most {most} inputs, and this game has more.
problem.cannot_save = nothing can be saved there ({reason}). Settings, scores and the unfinished game will last until the window closes.
problem.folder_busy = another program is holding this folder's lock. Saving will be tried again later.
problem.continued_elsewhere = That game has already been continued in another window.
problem.newer_data = it was written by a newer release, and is left as it is. This one keeps its own file beside it.
problem.damaged_data = it is damaged, and has been kept as {kept}.
problem.no_version = it lacks "version": 1, so it is not used. It has been kept as {kept}.
problem.bad_setting = the setting "{part}" is not valid, and is ignored.
problem.bad_setting_value = the setting "{part}" is ignored. It can be: {choices}.
problem.key_reserved = {key} has another job, and cannot be a game key.
problem.key_clash = {key} is already "{action}" ({side}). Remove it there first.
problem.last_key = An action needs at least one key. Add another before you remove this one.
problem.too_many_keys = An action has at most {most} keys. Remove one first.

problem.at_line = line {line}: {words}

player.file = A file…
problem.classic_only = A player's file plays by the classic rules only.
problem.disk_full = the disk is full ({reason}). Nothing there has been changed. Free some space, and try again.
"""
