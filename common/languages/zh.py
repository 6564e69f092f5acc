"""The game's texts in Simplified Chinese. The names and the format are those of en.py."""

TEXTS = """
language.name = 简体中文
language.font.win32 = Microsoft YaHei
language.font.darwin = PingFang SC
language.tk = zh_cn
language.font.linux = Noto Sans CJK SC
title = 课堂俄罗斯方块 Tetris

# Buttons and small words
back = 返回
ok = 确定
yes = 是
no = 否
menu = 退出本局
pause = 暂停
resume = 继续
restart = 重新开始
continue = 继续上一局
settings = 设置
help = 帮助
quit = 退出
inspector = 观察器
positions = 局面
replay = 回放
guide = 教程
speed = 速度
sound = 声音
sound.on = 声音：开
sound.off = 声音：关
full_screen = 全屏
all_files = 所有文件
practice = 练习局不计入最佳成绩。
practice.short = 练习局
loading = 正在打开……
cancel = 取消
discard = 放弃修改
save = 保存
unsaved = 未保存

# The menu
menu.subtitle = 选一种玩法，按回车键开始
menu.level = 等级 {level}
menu.two = 双人对战
menu.computer = 人机对战
menu.demo = 看电脑玩
menu.records = 排行榜
menu.student = 做作业
menu.teacher = 教学
menu.best = 最佳 {best}   {name}
menu.tally = 胜局 {left} : {right}
menu.beaten = 战胜过{who}
records = 排行榜
seed = 种子
seed.is = 种子 {seed}
seed.about = 输入一个整数，此后开始的每一局都会得到同样的方块，直到关闭窗口为止。留空则每局都不同。
seed.bad = 种子应当是不超过 {most} 位的整数。
mode.classic = 经典
mode.mini = 迷你
mode.modern = 现代
mode.sprint = 竞速
mode.duel = 对战
mode.modern-duel = 现代对战
mode.demo = 演示
mode.modern-demo = 现代演示
about.classic = 最基本的玩法，棋盘 {height} 行 {width} 列。填满一行就消除。
about.mini = 缩小版的经典玩法：{height} 行 {width} 列，只有 {letters} 这几种方块。
about.modern = 如今通行的规则，棋盘 {height} 行 {width} 列：有踢墙、暂存、多个预览和 T 旋。
about.sprint = 用现代规则和时间赛跑：尽快消除 {goal} 行。
about.continue = 接着玩上次没玩完的一局，也可以选一张卡片开始新的一局。
about.two = 两个棋盘，一个键盘。你消掉的行会把对手的方块堆顶高。
about.computer = 和电脑对战，有简单、中等、困难三档。
about.records = 每种模式的前五名和它们的回放。其他回放文件也从这里打开。
about.duel = 两个棋盘，一个键盘。你每消一行，对手的方块堆就升高一行。任何一方都可以交给电脑。
about.modern-duel = 按现代规则对战。一次消得越多，送给对手的行也越多。
about.demo = 电脑自己玩经典模式，并展示每一步为什么这样放。
about.modern-demo = 电脑按现代规则自己玩，并展示每一步为什么这样放。
about.positions = 在观察器里单步执行一个局面：可以选现成的，可以自己画，也可以打开棋盘文件。
about.seed = 种子相同，方块的顺序就相同。全班输入同一个数，就能用同样的方块比一局。

# Beside the board
panel.next = 下一个
panel.hold = 暂存
panel.score = 得分
panel.rows = 行数
panel.level = 等级
panel.best = 最佳
panel.time = 用时
panel.pace = 每秒块数
panel.grade = 评级
action.left = 左移
action.right = 右移
action.turn = 旋转
action.back = 反向旋转
action.down = 下移
action.drop = 直接落下
action.hold = 暂存
side.solo = 单人
side.left = 左方玩家
side.right = 右方玩家
player.human = 玩家
player.you = 你
player.easy = 简单电脑
player.medium = 中等电脑
player.hard = 困难电脑
clear.spin = T 旋
clear.mini_spin = 迷你 T 旋
clear.1 = 消一
clear.2 = 消二
clear.3 = 消三
clear.4 = 消四！
clear.back_to_back = 背靠背
clear.combo = {count} 连消
clear.empty_board = 全消！
clear.level = 等级 {count}
clears.1 = 消一行
clears.2 = 消两行
clears.3 = 消三行
clears.4 = 消四行
key.Left = ←
key.Right = →
key.Up = ↑
key.Down = ↓
key.space = 空格
key.Return = 回车
key.Escape = Esc
key.period = .
key.comma = ,
key.slash = /
key.semicolon = ;
key.plus = +
key.minus = −
key.Shift_L = Shift
key.Shift_R = 右 Shift
keypad = 小键盘{digit}

# Pause and the end
pause.title = 已暂停
pause.restart_title = 要重新开始吗？
keep = 保留哪一局？
keep.about = 没玩完的对局只能保留一局，而你之前还有一局：{mode}，已经玩了 {time}。
keep.other = 之前那一局
keep.this = 现在这一局
result.over = 游戏结束
result.finished = 完成！
result.again = 再来一局
result.inspect = 单步回看
result.watch = 观看回放
result.record = 新纪录！
result.place = 第 {place} 名
result.name = 留下名字
name = 你的名字
name.about = 名字会记在排行榜上这个成绩的旁边。以后的成绩也用这个名字，直到你修改为止。
result.save = 保存回放
result.saved = 已保存到 {file}
best.title = 最佳成绩
best.none = 还没有纪录
best.rows = {rows} 行
best.advice = 选择带箭头的成绩，可以观看那一局的回放。
duel.rules = 规则
duel.start = 开始
duel.rematch = 再战一局
duel.winner = {name}获胜！
duel.you_win = 你赢了！
duel.draw = 平局
duel.numbers = 得分 {score}   行数 {rows}
replay.title = 回放：{mode}
replay.open = 打开回放文件…
replay.jump = 跳转 5 秒
replay.space = 暂停或重看

# The demonstration
demo.heading = 为什么放这里？特征值 × 权重
demo.total = 总分
demo.take_over = 我来玩
demo.give_back = 交还给电脑
feature.landing_height = 落点高度
feature.eroded_cells = 消除贡献
feature.row_transitions = 行变换
feature.column_transitions = 列变换
feature.holes = 空洞数
feature.wells = 井深
feature.hole_depth = 空洞深度
feature.rows_with_holes = 有洞的行
feature.diversity = 地形多样性

# Help
help.title = 帮助：{mode}
help.classic = 移动、旋转下落的方块，把整行填满。一次消除 1、2、3、4 行，分别得 {points} 分。方块停下后如果仍然伸出棋盘顶部，就输了。
help.levels = 得分达到 {scores} 时升级，评级也依次升到 {grades}。
help.speed = 方块每 {speeds} 毫秒下落一行。
help.speeds = 各等级下，方块下落一行依次需要 {speeds} 毫秒。
positions.empty = 空棋盘
help.modern = 旋转受阻时，会再尝试附近的四个位置。每固定一块之前，可以暂存一次。方块落地 {delay} 毫秒后锁定；移动或旋转会重新计时，最多 {most} 次。
  .
  一次消除 1 到 4 行，分别得 {points} 分，再乘以等级。T 旋、连消和全消另有加分。新方块放不下，或者方块整个锁定在棋盘上方，就输了。
help.more.duel = 你每消一行，对手的底部就顶进一行虚实相间的格子。谁先堆到顶谁输。
help.more.modern-duel = 红条表示即将到来的行。自己消行可以抵消；剩下的会在你下一次锁定后升起。
help.more.demo = 按 + 和 − 调整速度。按 Tab 由你接手，再按一次交还给电脑。
help.more.modern-demo = 按 + 和 − 调整速度。按 Tab 由你接手，再按一次交还给电脑。

# Settings
setting.language = 语言
setting.theme = 主题
setting.muted = 静音
setting.ghost = 显示落点
setting.letters = 方块上显示字母
setting.less_motion = 减少动画和闪光
setting.repeat_delay = 按住多久后开始连发
setting.repeat_every = 连发间隔
setting.drop_speed = 按住下移时的速度
value.drop_speed = × {value}
setting.text_size = 代码和教程的字号
setting.games_only = 隐藏“做作业”和“教学”
value.repeat_delay = {value} 毫秒
value.repeat_every = {value} 毫秒
value.text_size = {value}
theme.dark = 深色
theme.light = 浅色
keys.open = 修改按键…
keys.title = 按键
keys.reset = 恢复默认按键
keys.choose = 先选一个动作，再按下想用的键。
keys.press = 按一个新键即可添加；按它已有的键则是移除。按 Esc 取消。

# Positions
positions.open = 打开棋盘文件…
positions.ready = 现成的局面
positions.saved = 自己保存的局面
positions.new = 新建局面…
positions.edit = 编辑…
positions.delete = 删除
positions.only_saved = 只能删除自己保存的局面。
positions.sure = 要删除“{name}”吗？删除后无法恢复。
editor = 编辑局面
editor.cells = 1. 在棋盘上点击或拖动，填上或清除格子。
editor.blocks = 2. 依次选择方块，第一个就是当前方块。
editor.place = 3. 把当前方块移到想要的位置，也可以用游戏按键。
editor.name = 4. 起个名字再保存，它就会出现在局面列表里。
editor.clear = 清空棋盘
editor.remove = 去掉最后一个
editor.any = 还没有选
editor.to_start = 回到起点
editor.step = 单步执行
editor.full_row = 每一行至少要留一个空格，因为满行早就被消除了。
editor.no_name = 请给这个局面起个名字。
editor.name_taken = 已经有名为“{name}”的局面了。要替换它吗？
editor.replace = 替换
editor.saved = “{name}”已保存到局面列表。
editor.unsaved = 这个局面还有没保存的修改。
key.Delete = Del
key.Prior = PgUp
key.Next = PgDn
positions.file = 棋盘文件就是文本文件，用记事本就能写。每行文字对应棋盘的一行，最后一行贴着底部。
  .
  用 . 表示空格子，用 # 或方块的字母表示有方块。在这种模式下，每行 {width} 格。
position.wall = 撞墙
position.refused_turn = 转不动
position.four_rows = 一次消四行
position.gap = 隔行消除
position.saved = 消行救命
position.end = 游戏结束
position.kick = 现代：踢墙
position.t_spin = 现代：T 旋消二
watch.wall = 按 {key}。看副本多走了一列，撞墙后被丢掉，而真正的方块原地不动。
watch.refused_turn = 按 {key}。网格一格一格地转过去，但转好的副本在竖井里放不下。
watch.four_rows = 按 {key}，然后进入 remove_full_rows。留意消除四行的过程中 x 一直没变。
watch.gap = 按 {key}。有两行满了，中间还隔着一行。剩下的每一行各下落几格？
watch.saved = 按 {key}。方块伸出了顶部，但它填满的那一行消除后，它又落回了棋盘里：留意 top + count。
watch.end = 按 {key}。方块伸出了顶部，又没有消行，所以 top + count 仍然小于 0。
watch.kick = 按 {key}。第一个偏移撞到了墙；第二个偏移把 T 向右挪了一列。
watch.t_spin = 按 {key} 把 T 转进槽里，再让它直接落下。四个角有三个被占，就算 T 旋。

# The inspector
live.step = 单步执行
live.not_yet = 它还没有在这里运行过。继续玩就能看到。
live.close = 关闭
step = 第 {number} 步：{words}
source.hidden = 已隐藏：作业要求你自己写这部分。
step.tick = 下落一次
step.by_key = 按键
step.by_tick = 自动下落
step.by_InitGame = 新的一局
step.by_Update = 绘制
step.back = 后退
step.into = 进入
step.over = 下一行
step.out = 跳出
step.to_line = 运行到该行
step.no_move = 现在没有正在执行的操作。请先开始一步操作，点击一行代码，再按 F3。
step.no_line = 请先点击想要运行到的那一行代码。
step.not_reached = 这一步操作接下来不会执行第 {line} 行。
step.finish = 执行完
step.play_on = 继续
step.close = 关闭
step.stopped = 代码在这里被中止。
step.count = 已执行 {done} 个输入，共 {total} 个
step.rest.ready = 自动下落已停止。请按一个游戏键，或按 F4 让方块下落一次。
step.rest.replay = 回放已停止。按 F8 单步执行下一个输入。
step.rest.over = 游戏已结束。按 F6 退回最后一步。
step.how = F8 执行标出的那一行。F7 进入这一行调用的函数，F10 从函数里跳出。点击某一行再按 F3，就运行到那一行；F9 把这一步执行完。F6 后退一行，退格键撤销一次按键。按 I 单步执行 InitGame，按 U 单步执行 Update。
outcome = {call}：{words}
outcome.moved = 到达 x = {x}, y = {y}
outcome.turned = 已旋转
outcome.locked = 落地，固定到棋盘上
outcome.cleared = 已固定；消除第 {rows} 行；得分 +{points}
outcome.ended = 游戏结束
outcome.dealt = 生成了 {letter}
outcome.same = 没有变化
outcome.changed = 游戏有变化，但方块没有动
outcome.InitGame = 创建了一局新游戏
outcome.Update = 返回了画面
outcome.refused = 受阻：{reason}
outcome.wall = 格子 ({x}, {y}) 在墙外
outcome.floor = 格子 ({x}, {y}) 低于底部
outcome.filled = 格子 ({x}, {y}) 已被占用

# The seven functions and their steps, for the inspector and the starter file
does.InitGame = 返回一局新游戏。
does.GetPlayerInput = 根据按键调用相应的函数。
does.BlockMove = 把当前方块平移一列：dy 为 -1 向左，为 +1 向右。
does.BlockRotate = 把当前方块旋转 90 度。
does.BlockDown = 让当前方块下落一行；落不下去就落地。
does.GenerateBlock = 返回一个位于起始位置的新方块。
does.Update = 返回画面：棋盘加上当前方块。
does.ChooseKeys = 返回要为当前方块按下的键，随后方块会直接落到底。
step.Update.1 = 逐行复制棋盘。
step.Update.2 = 把当前方块的格子写进副本，棋盘上方的格子除外。
step.Update.3 = 返回副本。
step.BlockMove.0 = 如果游戏已结束，什么也不做。
step.BlockMove.1 = 复制当前方块。
step.BlockMove.2 = 给副本的 y 加上 dy。
step.BlockMove.1-2 = 复制当前方块，给副本的 y 加上 dy。
step.BlockMove.3 = 判断副本是否受阻。
step.BlockMove.4 = 如果没有受阻，副本就成为当前方块。
step.BlockRotate.0 = 如果游戏已结束，什么也不做。
step.BlockRotate.1 = 复制当前方块，连同它的网格。
step.BlockRotate.2 = 旋转副本的网格：新的 [i][j] 来自原来的 [j][3 - i]。
step.BlockRotate.3 = 判断副本是否受阻。
step.BlockRotate.4 = 如果没有受阻，副本就成为当前方块。
step.GenerateBlock.1 = 等概率地选一个字母。
step.GenerateBlock.2 = 按这个形状新建一个网格。
step.GenerateBlock.3 = 用这个网格造一个方块，放在棋盘正上方，并返回它。
step.InitGame.1 = 新建一局游戏，带上它自己的随机数生成器。
step.InitGame.2 = 给它一个空棋盘，每一行都是独立的列表。
step.InitGame.3 = 生成当前方块和下一个方块，然后返回这局游戏。
step.BlockDown.0 = 如果游戏已结束，什么也不做。
step.BlockDown.1 = 复制当前方块。
step.BlockDown.2 = 给副本的 x 加 1。
step.BlockDown.1-2 = 复制当前方块，给副本的 x 加 1。
step.BlockDown.3 = 判断副本是否受阻。
step.BlockDown.4.1 = 如果受阻，把当前方块固定到棋盘上。
step.BlockDown.4.2 = 从下往上消除所有满行，记下行数并计分。
step.BlockDown.4.3 = 取方块最高那一格的行号。
step.BlockDown.4.4 = 如果这个行号加上消除的行数小于 0，游戏结束。
step.BlockDown.4.5 = 否则，下一个方块成为当前方块。
step.BlockDown.4.6 = 再生成新的下一个方块。
step.BlockDown.5 = 如果没有受阻，副本就成为当前方块。
step.GetPlayerInput.0 = 如果游戏已结束，什么也不做。
step.GetPlayerInput.1 = "a" 让方块左移，"d" 让方块右移。
step.GetPlayerInput.2 = "w" 旋转方块。
step.GetPlayerInput.3 = "s" 让方块下落一行。
step.GetPlayerInput.4 = 空格让方块不断下落，直到固定为止。
step.modern.GetPlayerInput.2 = "w" 顺时针旋转，"q" 反向旋转。
step.modern.GetPlayerInput.3 = "s" 让方块下落一行，但不会锁定它。
step.modern.GetPlayerInput.5 = "c" 暂存方块。
step.modern.BlockRotate.1 = 旋转网格，并查出五个偏移。
step.modern.BlockRotate.2 = 在下一个偏移处造一个副本。
step.modern.BlockRotate.3 = 判断副本在这个偏移处是否放得下。
step.modern.BlockDown.4.1 = 如果受阻，先判断 T 旋，再固定方块并消除满行。
step.modern.BlockDown.4.2 = 按消行之前的等级计分。
step.modern.BlockDown.4.3 = 如果方块整个在棋盘上方，或已达到目标，游戏结束。
step.modern.BlockDown.4.4 = 下一个方块成为当前方块。
step.modern.GenerateBlock.1 = 如果队列快用完了，就再洗一袋七个方块。
step.modern.GenerateBlock.2 = 发出队列里的第一个方块。

# A check's result
status.pass = 通过
status.fail = 未通过
editor.long_name = 名字最多 {most} 个字。

# The command line
usage = 用法
    tetris                                   打开菜单
    tetris classic|mini|modern|sprint|duel|demo [选项]
    tetris replay 文件 [--json]              观看回放，或打印最终状态
    tetris --self-test | --version | --help
  .
  选项
    --seed N         种子相同，方块的顺序就相同
    --level N        起始等级
    --lang en|zh     本次运行使用的语言
    --mute           本次运行静音
    --board 文件     从文件里的局面开始
    --blocks TIO     先发这几个方块
    --rules modern   对战或演示使用现代规则
    --left 玩家      对战的左方：human、easy、medium 或 hard；右方用 --right
    --keys "aaw "    不开窗口：执行这些按键并打印画面
                     （a d w s 和空格；现代规则还有 q 和 c；对战要写两次）
    --trace          与 --keys 同用：打印引擎执行的每一行
    --json           在最后一行打印最终状态
    --record 文件    把回放保存到这个文件
keys.result = 得分 {score}  行数 {rows}  等级 {level}
keys.over =   游戏结束
self_test.window = 窗口
self_test.modes = 每种模式的对局和回放
self_test.resume = 继续上一局
self_test.languages = 语言
self_test.sounds = 声音
self_test.inspector = 观察器
self_test.files = 附带的文件
self_test.passed = 自检通过。
self_test.failed = 自检未通过。

# Errors
error.problem = 操作未完成
error.title = 出错了
error.words = 游戏遇到了意外的错误，已返回菜单。
  .
  {error}
  {place}
  .
  详细信息见 {log}
problem.bad_option = 无法识别“{found}”。可用的命令和选项见 --help。
problem.needs_value = {option} 后面需要一个值，见 --help。
problem.bad_choice = {option} 不支持“{found}”。可选：{choices}。
problem.bad_number = {option} 需要一个整数，而不是“{found}”。
problem.not_here = {option} 不能和“{command}”一起使用，见 --help。
problem.needs_file = “{command}”后面需要一个文件名。名字里有空格时请加引号。
problem.trace_needs_keys = --trace 要和 --keys 一起使用，例如：--keys "aw" --trace
problem.keys_once = --keys 只能写一次，只有对战才写两次。
problem.keys_twice = 对战需要写两次 --keys：先左方，后右方。其中一个可以是 ""。
problem.no_such_level = 这里没有等级 {level}。--level 的范围是 1 到 {top}。
problem.no_tkinter = 这个 Python 没有安装用来显示窗口的 tkinter。Debian 或 Ubuntu 请运行 sudo apt install python3-tk；Homebrew 请运行 brew install python-tk；Windows 请重新运行 Python 安装程序并勾选 tcl/tk。
problem.no_display = 无法打开窗口（{reason}）。请在桌面环境中运行、设置 DISPLAY，或者不开窗口来玩：--keys "aw "
problem.unknown_cell = 第 {line} 行：{found} 不是有效的格子。空格子用 .，有方块用 # 或 {letters} 之一。
problem.wrong_width = 第 {line} 行：这一行有 {found} 格，但棋盘宽 {width} 格。请把每个空格子写成 .，并确认模式没有选错。
problem.full_row = 第 {line} 行：这一行是满的，请至少留一个空格子，用 . 表示。
problem.too_many_rows = 第 {line} 行：行数太多，棋盘只有 {height} 行。
problem.one_wall = 第 {line} 行：缺了一侧的墙，或者墙外还有别的内容。这一行的开头和结尾都应该是墙。
problem.zero_or_letter = 第 {line} 行：分不清 0 是空格子还是字母 O。请整个棋盘只用 0 和 1，或者完全不用 0。
problem.second_board = 第 {line} 行：棋盘已经结束，后面却还有内容。一个文件只能放一个棋盘。
problem.open_list = 第 {line} 行：列表的括号不配对。
problem.bad_list_item = 第 {line} 行：{found} 不是有效的格子。列表里的格子应是 0、1 或带引号的一个字符。
problem.unknown_block = --blocks：{found} 不是方块。可选：{letters}。
problem.empty_rules = 模式“{mode}”至少需要一行、一种方块，速度也必须大于 0。它的 Rules 在 engine/rules.py 或 engine/matches/modes.py 里。
problem.no_shape = 模式“{mode}”会生成 {letter}，但它没有形状。请在 engine/blocks.py 的 SHAPES 里画一个，名字要用大写字母。
problem.bad_shape = {letter} 的图案必须是正方形，并且至少有一个 #。请在 engine/blocks.py 的 SHAPES 里用点把它补齐。
problem.narrow_board = 模式“{mode}”会生成 {letter}，所以棋盘至少要有 {size} 列。它的 Rules 在 engine/rules.py 或 engine/matches/modes.py 里。
problem.shape_not_dealt = SHAPES 里有 {letter}，但没有哪种模式会生成它。请把它加到 engine/rules.py 的 letters 里。
problem.key_without_action = engine/{rules}.py 的 GetPlayerInput 处理了“{key}”，但没有哪个按键会传入它。请在 common/saved/bindings.py 的 ACTIONS 里加一行，例如："my_move": Action("{key}", solo="{key}"),
problem.action_without_key = ACTIONS 里有“{action}”，但没有哪个 GetPlayerInput 处理它的键。请在 engine/classic.py 或 engine/modern.py 的这个函数里加一个分支：elif key == "{key}":
problem.bad_game_key = 在 common/saved/bindings.py 的 ACTIONS 里，“{action}”传给 GetPlayerInput 的是“{key}”。它必须是单个字符，而且不能和别的操作重复。
problem.bad_default_key = 在 common/saved/bindings.py 的 ACTIONS 里，“{action}”需要换一个按键。{why}
problem.bad_key_name = 在 common/saved/bindings.py 的 ACTIONS 里，“{action}”用了按键“{key}”，但 Tk 不认识这个名字。按键名的写法如 e、space、Return、Left、BackSpace。
problem.bad_colour = common/theme.py 里有颜色“{colour}”，但 Tk 不认识它。请写成 "pink" 这样的名字，或者 "#ffc0cb"。
problem.other_rules = 这一局用的棋盘和方块是 {then}，而本程序现在用的是 {now}。
problem.position_too_large = 这个局面需要至少 20 行 10 列的棋盘和原有的方块。
problem.no_source = 观察器要显示源文件，但生成这个 exe 时没有带上它们。用下面两条命令生成的 exe 带有源文件：
  .
  python tools/build_exe.py --game-only
  python tools/build_exe.py（还包含课程）
problem.no_such_feature = WEIGHTS 里有“{feature}”，所以 engine/computer/features.py 里要有一个返回数值的函数 {feature}(drop)。
problem.no_such_file = 找不到这个文件或文件夹，请检查名字和路径。
problem.is_folder = 这是一个文件夹，请指定文件。
problem.file_error = 无法打开或写入（{reason}）。它是不是只读的，或者正被别的程序占用？
problem.other_kind = 这个文件已存在，而且不是要写入的那种文件，因此未作改动。请指定一个新的文件名。
problem.empty_name = 文件或文件夹的名字是空的，请写上名字。
problem.too_big = 文件太大，上限是 {most} KB。
problem.not_text = 这不是文本文件。请保存为 UTF-8 编码的纯文本。
problem.not_json = 第 {line} 行不是有效的 JSON。文件可能不完整、已损坏，或者不是回放。
problem.not_a_replay = 这不是本游戏的回放文件。
problem.newer_file = 文件格式是第 {found} 版，本程序最高支持第 {known} 版。请使用更新的版本。
problem.damaged_replay = 回放文件的“{part}”部分已损坏。
problem.replay_too_long = 回放最多容纳 {most} 个输入，这一局超过了上限。
problem.cannot_save = 无法保存到这里（{reason}）。设置、成绩和没玩完的一局只保留到窗口关闭为止。
problem.folder_busy = 这个文件夹正被另一个程序锁住，稍后会再次尝试保存。
problem.continued_elsewhere = 这一局已经在另一个窗口里继续了。
problem.newer_data = 它由更新的版本写入，未作改动。当前版本会在旁边另存一份自己的数据。
problem.damaged_data = 文件已损坏，原文件保留为 {kept}。
problem.no_version = 文件里缺少 "version": 1，因此没有使用，原文件保留为 {kept}。
problem.bad_setting = 设置项“{part}”无效，已忽略。
problem.bad_setting_value = 设置项“{part}”的值无效，已忽略。可用的值：{choices}。
problem.key_reserved = {key} 另有用途，不能用作游戏键。
problem.key_clash = {key} 已用于“{action}”（{side}），请先在那里移除。
problem.last_key = 每个动作至少要有一个键。请先添加别的键，再移除这个。
problem.too_many_keys = 每个动作最多 {most} 个键，请先移除一个。

problem.at_line = 第 {line} 行：{words}

player.file = 玩家文件…
problem.classic_only = 玩家文件只能按经典规则来玩。
problem.disk_full = 磁盘已满（{reason}），原有的文件没有改动。请清理出一些空间后重试。
"""
