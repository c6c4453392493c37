<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>Export as PDF…</source>
        <translation>导出为 PDF…</translation>
    </message>
    <message>
        <source>Export as Word…</source>
        <translation>导出为 Word…</translation>
    </message>
    <message>
        <source>Export as Markdown…</source>
        <translation>导出为 Markdown…</translation>
    </message>
    <message>
        <source>Export as JSON…</source>
        <translation>导出为 JSON…</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>1,024 tokens</source>
        <translation>1,024 token</translation>
    </message>
    <message>
        <source>4,096 tokens</source>
        <translation>4,096 token</translation>
    </message>
    <message>
        <source>16,384 tokens</source>
        <translation>16,384 token</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Chat</source>
        <translation>对话(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>模型(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>工具(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>Quick ask</source>
        <translation>快速提问</translation>
    </message>
    <message>
        <source>Attach files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>Attach a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Libraries…</source>
        <translation>资料库…</translation>
    </message>
    <message>
        <source>Try the sample document</source>
        <translation>试用示例文档</translation>
    </message>
    <message>
        <source>Import chats from ChatGPT or Claude…</source>
        <translation>从 ChatGPT 或 Claude 导入对话…</translation>
    </message>
    <message>
        <source>Back up…</source>
        <translation>备份…</translation>
    </message>
    <message>
        <source>Restore a backup…</source>
        <translation>恢复备份…</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>设置…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Thinking</source>
        <translation>思考</translation>
    </message>
    <message>
        <source>Thinking budget</source>
        <translation>思考预算</translation>
    </message>
    <message>
        <source>Use the web</source>
        <translation>联网</translation>
    </message>
    <message>
        <source>Read every page</source>
        <translation>逐页阅读</translation>
    </message>
    <message>
        <source>Compare across files…</source>
        <translation>跨文件对比…</translation>
    </message>
    <message>
        <source>Research</source>
        <translation>研究</translation>
    </message>
    <message>
        <source>Research budget…</source>
        <translation>研究预算…</translation>
    </message>
    <message>
        <source>Resume research</source>
        <translation>继续研究</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Answer again</source>
        <translation>重新回答</translation>
    </message>
    <message>
        <source>Edit the last question</source>
        <translation>编辑上一个问题</translation>
    </message>
    <message>
        <source>Find in this chat</source>
        <translation>在此对话中查找</translation>
    </message>
    <message>
        <source>Search all chats</source>
        <translation>搜索全部对话</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>置顶</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Delete chat</source>
        <translation>删除对话</translation>
    </message>
    <message>
        <source>Set up a model…</source>
        <translation>设置模型…</translation>
    </message>
    <message>
        <source>Assistants…</source>
        <translation>助手…</translation>
    </message>
    <message>
        <source>Memory…</source>
        <translation>记忆…</translation>
    </message>
    <message>
        <source>Switch model…</source>
        <translation>切换模型…</translation>
    </message>
    <message>
        <source>Transcription…</source>
        <translation>语音转写…</translation>
    </message>
    <message>
        <source>Run Python code</source>
        <translation>运行 Python 代码</translation>
    </message>
    <message>
        <source>Let code use the network in this chat</source>
        <translation>允许代码在此对话中联网</translation>
    </message>
    <message>
        <source>Set up tools…</source>
        <translation>设置工具…</translation>
    </message>
    <message>
        <source>Permissions…</source>
        <translation>权限…</translation>
    </message>
    <message>
        <source>Side panel</source>
        <translation>侧边栏</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>原文</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>过程</translation>
    </message>
    <message>
        <source>Show the text that was read</source>
        <translation>显示读出的文字</translation>
    </message>
    <message>
        <source>Outline and pages</source>
        <translation>大纲和页面</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Fit to width</source>
        <translation>适应宽度</translation>
    </message>
    <message>
        <source>System theme</source>
        <translation>跟随系统主题</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>浅色主题</translation>
    </message>
    <message>
        <source>Dark theme</source>
        <translation>深色主题</translation>
    </message>
    <message>
        <source>Larger text</source>
        <translation>增大文字</translation>
    </message>
    <message>
        <source>Smaller text</source>
        <translation>减小文字</translation>
    </message>
    <message>
        <source>Command palette…</source>
        <translation>命令面板…</translation>
    </message>
    <message>
        <source>Next chat</source>
        <translation>下一个对话</translation>
    </message>
    <message>
        <source>Previous chat</source>
        <translation>上一个对话</translation>
    </message>
    <message>
        <source>Next pane</source>
        <translation>下一个窗格</translation>
    </message>
    <message>
        <source>Previous pane</source>
        <translation>上一个窗格</translation>
    </message>
    <message>
        <source>Keyboard shortcuts…</source>
        <translation>键盘快捷键…</translation>
    </message>
    <message>
        <source>About Quire</source>
        <translation>关于 Quire</translation>
    </message>
    <message>
        <source>Drop documents in, ask, and check every answer against the page.</source>
        <translation>拖入文档，提出问题，每个回答都能对照原文核实。</translation>
    </message>
    <message>
        <source>Third-party notices</source>
        <translation>第三方声明</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>New assistant</source>
        <translation>新助手</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Reset…</source>
        <translation>重置…</translation>
    </message>
    <message>
        <source>Use in this chat</source>
        <translation>在此对话中使用</translation>
    </message>
    <message>
        <source>Delete “{name}”?</source>
        <translation>删除“{name}”？</translation>
    </message>
    <message>
        <source>Its memories will go too. Its chats stay, and keep their model.</source>
        <translation>它的记忆也会删除。它的对话及所用模型会保留。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Reset “{name}”?</source>
        <translation>重置“{name}”？</translation>
    </message>
    <message>
        <source>It goes back to how it came with Quire. Its memories stay.</source>
        <translation>它将恢复为 Quire 自带时的样子，记忆会保留。</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>As in the settings</source>
        <translation>跟随设置</translation>
    </message>
    <message>
        <source>{name} (not available)</source>
        <translation>{name}（不可用）</translation>
    </message>
    <message>
        <source>Only these</source>
        <translation>仅限这些</translation>
    </message>
    <message>
        <source>One line, shown in an empty chat</source>
        <translation>一句话，显示在空对话中</translation>
    </message>
    <message>
        <source>What it does, and how it answers</source>
        <translation>它做什么，如何回答</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>No MCP server is switched on.</source>
        <translation>没有已开启的 MCP 服务器。</translation>
    </message>
    <message>
        <source>You have no tools or skills of your own.</source>
        <translation>你还没有自定义的工具或技能。</translation>
    </message>
    <message>
        <source>There are no libraries yet.</source>
        <translation>还没有资料库。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>简介</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Web</source>
        <translation>联网</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 服务器</translation>
    </message>
    <message>
        <source>Your own tools</source>
        <translation>自定义工具</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>资料库</translation>
    </message>
    <message>
        <source>A chat takes the model, thinking, web and libraries when you choose the assistant for it.</source>
        <translation>为对话选择助手时，对话会采用它的模型、思考、联网和资料库设置。</translation>
    </message>
    <message>
        <source>It follows the settings</source>
        <translation>它跟随设置</translation>
    </message>
    <message>
        <source>Duplicate it, or choose New, to make your own.</source>
        <translation>复制它或点“新建”，即可创建自己的助手。</translation>
    </message>
    <message>
        <source>Built in</source>
        <translation>内置</translation>
    </message>
    <message>
        <source>{model} (not set up)</source>
        <translation>{model}（未设置）</translation>
    </message>
    <message>
        <source>On</source>
        <translation>开</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>Skills</source>
        <translation>技能</translation>
    </message>
    <message>
        <source>Use memory</source>
        <translation>使用记忆</translation>
    </message>
    <message>
        <source>Memories go to the model with your questions. Only you can add one: no file, page or model can.</source>
        <translation>记忆会随问题一起发给模型。只有你能添加记忆，文件、网页和模型都不能。</translation>
    </message>
    <message>
        <source>Nothing so far</source>
        <translation>暂无内容</translation>
    </message>
    <message>
        <source>Begin a message with “Remember that”, or write it below.</source>
        <translation>以“请记住”开头发送消息，或在下方填写。</translation>
    </message>
    <message>
        <source>For example: our financial year ends in March</source>
        <translation>例如：我们的财年在三月结束</translation>
    </message>
    <message>
        <source>Something to remember</source>
        <translation>要记住的内容</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>{used:,} of {room:,} characters</source>
        <translation>{used:,}/{room:,} 个字符</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Use this memory</source>
        <translation>使用这条记忆</translation>
    </message>
    <message>
        <source>Edit this memory</source>
        <translation>编辑这条记忆</translation>
    </message>
    <message>
        <source>Delete this memory</source>
        <translation>删除这条记忆</translation>
    </message>
    <message>
        <source>Delete {name}</source>
        <translation>删除 {name}</translation>
    </message>
    <message>
        <source>Recommended for this computer</source>
        <translation>推荐用于本机</translation>
    </message>
    <message>
        <source>Too large for this computer&apos;s {memory_gb:.0f} GB of memory.</source>
        <translation>本机只有 {memory_gb:.0f} GB 内存，无法运行。</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Delete {name}?</source>
        <translation>删除 {name}？</translation>
    </message>
    <message>
        <source>You can download it again.</source>
        <translation>你可以再次下载。</translation>
    </message>
    <message>
        <source>Download from</source>
        <translation>下载来源</translation>
    </message>
    <message>
        <source>From {hub}</source>
        <translation>来自 {hub}</translation>
    </message>
    <message>
        <source>GGUF models (*.gguf)</source>
        <translation>GGUF 模型 (*.gguf)</translation>
    </message>
    <message>
        <source>Use a GGUF file…</source>
        <translation>使用 GGUF 文件…</translation>
    </message>
    <message>
        <source>Quire runs these itself. No key is needed, and nothing leaves this computer.</source>
        <translation>这些模型由 Quire 自己运行。无需密钥，任何内容都不会离开本机。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Let the model run Python</source>
        <translation>允许模型运行 Python</translation>
    </message>
    <message>
        <source>For calculations, plots and new files. Code runs in a container that sees only copies of the chat&apos;s files, and has no network unless you allow it in that chat.</source>
        <translation>用于计算、绘图和生成文件。代码在容器中运行，只能看到对话文件的副本；除非你在该对话中允许，否则无法联网。</translation>
    </message>
    <message>
        <source>Get Docker</source>
        <translation>获取 Docker</translation>
    </message>
    <message>
        <source>SandboxFusion servers</source>
        <translation>SandboxFusion 服务器</translation>
    </message>
    <message>
        <source>Code runs on these servers in place of Docker, trying each in turn. They keep no variables between calls, and set their own rules for the network. You are asked before files are sent.</source>
        <translation>代码将改在这些服务器上运行（依次尝试），不再使用 Docker。它们不在调用之间保留变量，并自行决定联网规则。发送文件前会先询问你。</translation>
    </message>
    <message>
        <source>SandboxFusion, for teams</source>
        <translation>SandboxFusion（适合团队）</translation>
    </message>
    <message>
        <source>Building the sandbox</source>
        <translation>正在构建沙箱</translation>
    </message>
    <message>
        <source>Step {at} of {steps}</source>
        <translation>第 {at} 步，共 {steps} 步</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>{name} is running</source>
        <translation>{name} 正在运行</translation>
    </message>
    <message>
        <source>The sandbox is ready.</source>
        <translation>沙箱已就绪。</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>The sandbox is built when code first runs. That takes a few minutes and 2 GB of disk, once.</source>
        <translation>沙箱会在首次运行代码时构建，需要几分钟和 2 GB 磁盘空间，仅此一次。</translation>
    </message>
    <message>
        <source>Build now</source>
        <translation>立即构建</translation>
    </message>
    <message>
        <source>No container engine</source>
        <translation>没有容器引擎</translation>
    </message>
    <message>
        <source>Looking for Docker or Podman…</source>
        <translation>正在查找 Docker 或 Podman…</translation>
    </message>
    <message>
        <source>Not saved. Give addresses such as http://sandbox:8080, with no password in them.</source>
        <translation>未保存。请填写形如 http://sandbox:8080 的地址，不要包含密码。</translation>
    </message>
    <message>
        <source>Saved. Code runs on SandboxFusion.</source>
        <translation>已保存。代码将在 SandboxFusion 上运行。</translation>
    </message>
    <message>
        <source>Who are the parties?
When does the agreement end?</source>
        <translation>合同各方是谁？
协议何时到期？</translation>
    </message>
    <message>
        <source>Compare across files</source>
        <translation>跨文件对比</translation>
    </message>
    <message>
        <source>Questions, one to a line</source>
        <translation>问题（每行一个）</translation>
    </message>
    <message>
        <source>Files to compare</source>
        <translation>要对比的文件</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Each question is put to each file. You get a table with a cited answer in every cell.</source>
        <translation>每个问题都会对每个文件提出。你会得到一张表，每格都是带引用的回答。</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>All or none</source>
        <translation>全选/全不选</translation>
    </message>
    <message numerus="yes">
        <source>{n} request(s) to the model</source>
        <translation>
            <numerusform>将向模型发出 {n} 次请求</numerusform>
        </translation>
    </message>
    <message>
        <source>With no model, cells quote the best match</source>
        <translation>没有模型时，各格引用最匹配的原文</translation>
    </message>
    <message>
        <source>Error report</source>
        <translation>错误报告</translation>
    </message>
    <message>
        <source>If something no longer works, quit Quire and start it again. This report names only places in the program. It holds no keys, no file names and no text from your documents or chats.</source>
        <translation>如果有功能失常，请退出并重新启动 Quire。此报告只列出程序中的位置，不含密钥、文件名，也不含文档或对话中的文字。</translation>
    </message>
    <message>
        <source>Copy the report</source>
        <translation>复制报告</translation>
    </message>
    <message>
        <source>Open the log</source>
        <translation>打开日志</translation>
    </message>
    <message>
        <source>Quire ran into an unexpected error</source>
        <translation>Quire 遇到了意外错误</translation>
    </message>
    <message>
        <source>These run without asking. A permission lapses when its tool&apos;s definition, file or server command changes.</source>
        <translation>这些工具运行前不再询问。工具的定义、文件或服务器命令一旦改变，权限即失效。</translation>
    </message>
    <message>
        <source>In “{title}”</source>
        <translation>在“{title}”中</translation>
    </message>
    <message>
        <source>In every chat</source>
        <translation>在所有对话中</translation>
    </message>
    <message>
        <source>Withdraw</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>When you allow a tool for a chat, or always, it is listed here and can be withdrawn.</source>
        <translation>你在某个对话中允许或始终允许的工具会列在这里，可随时撤回。</translation>
    </message>
    <message>
        <source>Every tool that acts asks first</source>
        <translation>所有会执行操作的工具都会先询问</translation>
    </message>
    <message>
        <source>No libraries yet</source>
        <translation>还没有资料库</translation>
    </message>
    <message>
        <source>Choose a folder of documents below.</source>
        <translation>请在下方选择一个文档文件夹。</translation>
    </message>
    <message>
        <source>Name (by default, the folder&apos;s)</source>
        <translation>名称（默认为文件夹名）</translation>
    </message>
    <message>
        <source>Name of the new library</source>
        <translation>新资料库的名称</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>A library is a folder that any chat can search. Quire follows its changes, and never alters it.</source>
        <translation>资料库是任何对话都能搜索的文件夹。Quire 会跟踪它的变化，但从不改动它。</translation>
    </message>
    <message>
        <source>Remove {name}</source>
        <translation>移除 {name}</translation>
    </message>
    <message>
        <source>Its index will go. Your folder stays as it is, and chats keep what they have cited.</source>
        <translation>它的索引会被删除。文件夹保持原样，对话中已引用的内容也会保留。</translation>
    </message>
    <message>
        <source>Remove the library “{name}”?</source>
        <translation>移除资料库“{name}”？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Needs your approval</source>
        <translation>需要你批准</translation>
    </message>
    <message>
        <source>Needs a secret</source>
        <translation>需要机密信息</translation>
    </message>
    <message>
        <source>Needs you to sign in</source>
        <translation>需要登录</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message numerus="yes">
        <source>{n} tool(s)</source>
        <translation>
            <numerusform>{n} 个工具</numerusform>
        </translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>重启</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Sign out</source>
        <translation>退出登录</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>已连接</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>资源</translation>
    </message>
    <message>
        <source>Attach to this chat</source>
        <translation>添加到此对话</translation>
    </message>
    <message>
        <source>Nothing so far.</source>
        <translation>暂无内容。</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>The calls that you allow will be sent to this address.</source>
        <translation>你允许的调用将发送到此地址。</translation>
    </message>
    <message>
        <source>It will run on this computer, and can do all that you can. Approve only what you trust.</source>
        <translation>它将在本机运行，拥有和你一样的权限。请只批准你信任的命令。</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Run it</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Connect to this server?</source>
        <translation>连接此服务器？</translation>
    </message>
    <message>
        <source>Run this command?</source>
        <translation>运行此命令？</translation>
    </message>
    <message>
        <source>The keyring has no value for these</source>
        <translation>密钥环中缺少以下各项</translation>
    </message>
    <message>
        <source>It could not be read. {error}</source>
        <translation>无法读取。{error}</translation>
    </message>
    <message numerus="yes">
        <source>{n} file(s) added to the chat.</source>
        <translation>
            <numerusform>已向对话添加 {n} 个文件。</numerusform>
        </translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>移除 {name}？</translation>
    </message>
    <message>
        <source>Its secrets and its sign-in go with it.</source>
        <translation>它的机密信息和登录状态也会一并删除。</translation>
    </message>
    <message>
        <source>uvx mcp-server-time, or https://example.com/mcp</source>
        <translation>uvx mcp-server-time 或 https://example.com/mcp</translation>
    </message>
    <message>
        <source>Environment or headers</source>
        <translation>环境变量或请求头</translation>
    </message>
    <message>
        <source>Command or address</source>
        <translation>命令或地址</translation>
    </message>
    <message>
        <source>Form</source>
        <translation>表单</translation>
    </message>
    <message>
        <source>Edit the server</source>
        <translation>编辑服务器</translation>
    </message>
    <message>
        <source>Add a server</source>
        <translation>添加服务器</translation>
    </message>
    <message>
        <source>Secrets go to the system&apos;s keyring. Nothing runs until you approve it.</source>
        <translation>机密信息存入系统密钥环。经你批准后才会运行。</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>请求头</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>NAME=value, one to a line</source>
        <translation>名称=值，每行一个</translation>
    </message>
    <message>
        <source>Each line of {field} needs a name, “{separator}” and a value.</source>
        <translation>{field}的每一行都需要名称、“{separator}”和值。</translation>
    </message>
    <message>
        <source>Give a command, with its quotes closed, or an address.</source>
        <translation>请填写命令（引号需成对）或地址。</translation>
    </message>
    <message>
        <source>Paste the JSON from the server&apos;s instructions, or use the form.</source>
        <translation>请粘贴服务器说明中的 JSON，或使用表单。</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>MCP servers give the model tools, such as a database or a calendar. Add one to begin.</source>
        <translation>MCP 服务器为模型提供数据库、日历等工具。添加一个即可开始。</translation>
    </message>
    <message>
        <source>No servers yet</source>
        <translation>还没有服务器</translation>
    </message>
    <message>
        <source>Set up a model</source>
        <translation>设置模型</translation>
    </message>
    <message>
        <source>On a server</source>
        <translation>在服务器上</translation>
    </message>
    <message>
        <source>A tool is a Python file with @register_tool. It runs on this computer, with your rights.</source>
        <translation>工具是带有 @register_tool 的 Python 文件，以你的权限在本机运行。</translation>
    </message>
    <message>
        <source>A skill is a folder with a SKILL.md. The model loads it when needed; its scripts run in the sandbox.</source>
        <translation>技能是含有 SKILL.md 的文件夹。模型会按需加载，其脚本在沙箱中运行。</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>正在加载…</translation>
    </message>
    <message>
        <source>Open the tools folder</source>
        <translation>打开工具文件夹</translation>
    </message>
    <message>
        <source>Open the skills folder</source>
        <translation>打开技能文件夹</translation>
    </message>
    <message>
        <source>Put either in its folder, and it appears here.</source>
        <translation>放入相应的文件夹后，就会显示在这里。</translation>
    </message>
    <message>
        <source>No tools or skills of your own yet</source>
        <translation>还没有自定义的工具或技能</translation>
    </message>
    <message>
        <source>runs without asking</source>
        <translation>直接运行</translation>
    </message>
    <message>
        <source>asks first</source>
        <translation>先询问</translation>
    </message>
    <message>
        <source>{folder} could not be made: {reason}.</source>
        <translation>无法创建 {folder}：{reason}。</translation>
    </message>
    <message>
        <source>Find a command, a chat or a model</source>
        <translation>查找命令、对话或模型</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>Nothing matches.</source>
        <translation>没有匹配项。</translation>
    </message>
    <message>
        <source>Chat</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Find a model</source>
        <translation>查找模型</translation>
    </message>
    <message>
        <source>DashScope (Alibaba Model Studio)</source>
        <translation>DashScope（阿里云百炼）</translation>
    </message>
    <message>
        <source>OpenAI-compatible</source>
        <translation>OpenAI 兼容</translation>
    </message>
    <message>
        <source>With a service set up here, the model can make pictures in any chat. The service may bill each one.</source>
        <translation>在此设置服务后，模型可在任何对话中生成图片。服务可能按张计费。</translation>
    </message>
    <message>
        <source>Drop or paste a picture to ask about it. A model that sees can also zoom in, and look at the pages of a PDF; any other gets the picture&apos;s text. With Web on, the model can search for pictures through Serper or SearXNG.</source>
        <translation>拖入或粘贴图片即可提问。能看图的模型还可以放大细节、查看 PDF 页面；其他模型会收到图中的文字。开启联网后，模型可通过 Serper 或 SearXNG 搜索图片。</translation>
    </message>
    <message>
        <source>Leave empty to keep a saved key</source>
        <translation>留空则沿用已保存的密钥</translation>
    </message>
    <message>
        <source>The model&apos;s own, or such as 1024x1024</source>
        <translation>模型默认，或如 1024x1024</translation>
    </message>
    <message>
        <source>Switch off</source>
        <translation>停用</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>尺寸</translation>
    </message>
    <message>
        <source>Making pictures</source>
        <translation>生成图片</translation>
    </message>
    <message>
        <source>Seeing and finding</source>
        <translation>看图与搜图</translation>
    </message>
    <message>
        <source>Type the name of the service&apos;s image model.</source>
        <translation>请输入该服务的图像模型名称。</translation>
    </message>
    <message>
        <source>Give the size as width and height, such as 1024x1024, or leave it empty.</source>
        <translation>请按宽和高填写尺寸，如 1024x1024，或留空。</translation>
    </message>
    <message>
        <source>On. Descriptions go to {host}.</source>
        <translation>已开启。图片描述将发送到 {host}。</translation>
    </message>
    <message>
        <source>Off until you save a service.</source>
        <translation>保存服务后才会开启。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Minutes</source>
        <translation>分钟</translation>
    </message>
    <message>
        <source>Tokens, read and written</source>
        <translation>token（读取和生成）</translation>
    </message>
    <message>
        <source>The report is written as soon as one of these is used up. A change also holds for a run that is going on.</source>
        <translation>任何一项用完，就会开始写报告。修改对正在进行的研究同样生效。</translation>
    </message>
    <message>
        <source>Research budget</source>
        <translation>研究预算</translation>
    </message>
    <message>
        <source>Another OpenAI-compatible server</source>
        <translation>其他 OpenAI 兼容服务器</translation>
    </message>
    <message>
        <source>Press Test to list the models</source>
        <translation>点“测试”列出模型</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>使用此模型</translation>
    </message>
    <message>
        <source>Find servers on this computer</source>
        <translation>查找本机的服务器</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Any OpenAI-compatible server: on this computer, or hosted with your own key.</source>
        <translation>任何 OpenAI 兼容服务器：本机运行的，或使用你自己密钥的云端服务。</translation>
    </message>
    <message>
        <source>Usually not needed on this computer</source>
        <translation>本机服务器通常不需要</translation>
    </message>
    <message>
        <source>Kept in your system&apos;s keyring</source>
        <translation>保存在系统密钥环中</translation>
    </message>
    <message>
        <source>Leave empty to keep the saved key</source>
        <translation>留空则沿用已保存的密钥</translation>
    </message>
    <message>
        <source>Your questions, and passages from your files, will be sent to {host}.</source>
        <translation>你的问题和文件中的段落将发送到 {host}。</translation>
    </message>
    <message numerus="yes">
        <source>Connected. The server offers {n} model(s).</source>
        <translation>
            <numerusform>已连接。服务器提供 {n} 个模型。</numerusform>
        </translation>
    </message>
    <message>
        <source>The server answered, but lists no models. Load one there, or type its name.</source>
        <translation>服务器有响应，但没有列出模型。请在服务器上加载一个，或直接输入名称。</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>No server answers at the usual ports. Start yours, or type its address.</source>
        <translation>常用端口上没有服务器响应。请启动服务器，或输入其地址。</translation>
    </message>
    <message numerus="yes">
        <source>{name} at {host} ({n} model(s))</source>
        <translation>
            <numerusform>{name}（{host}，{n} 个模型）</numerusform>
        </translation>
    </message>
    <message>
        <source>Found {servers}.</source>
        <translation>找到了 {servers}。</translation>
    </message>
    <message>
        <source>Looking…</source>
        <translation>正在查找…</translation>
    </message>
    <message>
        <source>Models…</source>
        <translation>模型…</translation>
    </message>
    <message>
        <source>Tools…</source>
        <translation>工具…</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Like the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>{tokens:,} tokens</source>
        <translation>{tokens:,} token</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Closing the window leaves Quire running, so that answers finish and quick ask opens at once.</source>
        <translation>关闭窗口后 Quire 继续运行，回答不会中断，快速提问也能立即打开。</translation>
    </message>
    <message>
        <source>This desktop has no tray, so closing the window quits.</source>
        <translation>此桌面没有托盘，关闭窗口即退出。</translation>
    </message>
    <message>
        <source>How much of your files goes with a question. More finds more, but is slower and costs more.</source>
        <translation>每个问题附带多少文件内容。越多找得越全，但更慢、花费更高。</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Quire can turn light and dark with your desktop.</source>
        <translation>Quire 可以随桌面切换浅色和深色。</translation>
    </message>
    <message>
        <source>Text size</source>
        <translation>文字大小</translation>
    </message>
    <message>
        <source>For the whole window. A document has its own zoom.</source>
        <translation>作用于整个窗口。文档可单独缩放。</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>It changes when Quire next starts. You can ask in any language.</source>
        <translation>下次启动 Quire 时生效。你可以用任何语言提问。</translation>
    </message>
    <message>
        <source>Keep in the tray</source>
        <translation>保留在托盘中</translation>
    </message>
    <message>
        <source>Passage budget</source>
        <translation>段落预算</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>New line</source>
        <translation>换行</translation>
    </message>
    <message>
        <source>Next control or citation</source>
        <translation>下一个控件或引用</translation>
    </message>
    <message>
        <source>Open a citation or a file</source>
        <translation>打开引用或文件</translation>
    </message>
    <message>
        <source>Remove a file</source>
        <translation>移除文件</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>Basics</source>
        <translation>基本</translation>
    </message>
    <message>
        <source>Transcription</source>
        <translation>语音转写</translation>
    </message>
    <message>
        <source>{model} (recommended)</source>
        <translation>{model}（推荐）</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>在本机</translation>
    </message>
    <message>
        <source>Recordings never leave this computer.</source>
        <translation>录音不会离开本机。</translation>
    </message>
    <message>
        <source>Any OpenAI-compatible server that transcribes.</source>
        <translation>任何支持转写的 OpenAI 兼容服务器。</translation>
    </message>
    <message>
        <source>The speech in every recording that you attach will be sent to {host}.</source>
        <translation>你添加的每段录音中的语音都将发送到 {host}。</translation>
    </message>
    <message>
        <source>It is on this computer.</source>
        <translation>已在本机。</translation>
    </message>
    <message>
        <source>The first recording downloads it: {megabytes:,} MB.</source>
        <translation>首次添加录音时下载：{megabytes:,} MB。</translation>
    </message>
    <message>
        <source>Type the name of the server&apos;s speech model.</source>
        <translation>请输入服务器的语音模型名称。</translation>
    </message>
    <message>
        <source>Connected. {host} transcribes with {model}.</source>
        <translation>已连接。{host} 使用 {model} 转写。</translation>
    </message>
    <message>
        <source>Attach files</source>
        <translation>添加文件</translation>
    </message>
    <message>
        <source>Documents ({patterns})</source>
        <translation>文档 ({patterns})</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Permissions</source>
        <translation>权限</translation>
    </message>
    <message>
        <source>Stopped. What was added is whole, and doing this again adds the rest.</source>
        <translation>已停止。已添加的内容是完整的，再做一次即可添加其余部分。</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>已添加</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>未包含</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>There was nothing new to add.</source>
        <translation>没有可添加的新内容。</translation>
    </message>
    <message>
        <source>Back up</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>One file gets your chats with their traces and files, and your settings, libraries, assistants, memories, MCP servers, own tools and skills.</source>
        <translation>你的对话及其过程记录和文件，以及设置、资料库、助手、记忆、MCP 服务器、自定义工具和技能，都会存入一个文件。</translation>
    </message>
    <message>
        <source>Keys, sign-ins, permissions and downloaded models stay out. A key that you have typed into a chat, or into the code of a tool, goes with it.</source>
        <translation>不包含密钥、登录状态、权限和已下载的模型。但你输入到对话或工具代码中的密钥会随之保存。</translation>
    </message>
    <message>
        <source>The file is not encrypted, so keep it where you would keep the chats themselves.</source>
        <translation>此文件未加密，请像保管对话本身一样保管它。</translation>
    </message>
    <message>
        <source>Choose where to save…</source>
        <translation>选择保存位置…</translation>
    </message>
    <message>
        <source>The backup is saved.</source>
        <translation>备份已保存。</translation>
    </message>
    <message>
        <source>Stopped. No unfinished file was left behind.</source>
        <translation>已停止。没有留下未完成的文件。</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>Quire backup {date}</source>
        <translation>Quire 备份 {date}</translation>
    </message>
    <message>
        <source>Restore a backup</source>
        <translation>恢复备份</translation>
    </message>
    <message>
        <source>A backup is added to what you have. Nothing is replaced or deleted, and your own settings stay.</source>
        <translation>备份会添加到现有内容中。不会替换或删除任何内容，你的设置也会保留。</translation>
    </message>
    <message>
        <source>A chat that has gone on in both places keeps both versions.</source>
        <translation>两边都继续过的对话会保留两个版本。</translation>
    </message>
    <message>
        <source>You will see what the backup holds before anything is added.</source>
        <translation>添加之前，你会先看到备份的内容。</translation>
    </message>
    <message>
        <source>Choose a backup…</source>
        <translation>选择备份…</translation>
    </message>
    <message>
        <source>The backup is restored.</source>
        <translation>备份已恢复。</translation>
    </message>
    <message>
        <source>I made this backup myself. Restore its set-up too.</source>
        <translation>这是我自己的备份，同时恢复其中的配置。</translation>
    </message>
    <message>
        <source>Backups (*.zip)</source>
        <translation>备份 (*.zip)</translation>
    </message>
    <message>
        <source>In this backup</source>
        <translation>此备份包含</translation>
    </message>
    <message>
        <source>Chats, with their files</source>
        <translation>对话及其文件</translation>
    </message>
    <message>
        <source>It also has a set-up, which can run code, read your files and send your text elsewhere. If someone sent you this backup, leave that out.</source>
        <translation>其中还有配置，可以运行代码、读取你的文件并把你的文字发往别处。如果备份是别人发来的，请不要恢复配置。</translation>
    </message>
    <message>
        <source>Import chats</source>
        <translation>导入对话</translation>
    </message>
    <message>
        <source>Bring in your chats from ChatGPT or Claude, with their versions and their thinking. You can then search them, and go on with them.</source>
        <translation>导入你在 ChatGPT 或 Claude 的对话，包括各个版本和思考过程。之后可以搜索，也可以继续聊。</translation>
    </message>
    <message>
        <source>Ask for an export in ChatGPT under Settings &gt; Data controls, or in Claude under Settings &gt; Privacy. Then choose the ZIP that you are sent, or its conversations.json files.</source>
        <translation>在 ChatGPT 的“设置 &gt; 数据管理”或 Claude 的“Settings &gt; Privacy”中申请导出，然后选择收到的 ZIP，或其中的 conversations.json 文件。</translation>
    </message>
    <message>
        <source>Attached files and pictures are not imported. Importing a later export adds only what is new.</source>
        <translation>附件和图片不会导入。再次导入较新的导出文件时，只会添加新内容。</translation>
    </message>
    <message>
        <source>Choose an export…</source>
        <translation>选择导出文件…</translation>
    </message>
    <message>
        <source>Your chats are imported.</source>
        <translation>对话已导入。</translation>
    </message>
    <message>
        <source>Exports (*.zip *.json)</source>
        <translation>导出文件 (*.zip *.json)</translation>
    </message>
    <message>
        <source>and {count:,} more</source>
        <translation>另有 {count:,} 项</translation>
    </message>
    <message>
        <source>The Web switch under the question lets the model search. These are tried from the top down.</source>
        <translation>打开问题下方的“联网”开关，模型即可搜索。以下各项从上到下依次尝试。</translation>
    </message>
    <message>
        <source>Quire fetches pages itself. Jina Reader can get those that turn it away or are drawn by scripts, and then learns their addresses.</source>
        <translation>Quire 自己获取网页。对于拒绝访问或由脚本绘制的网页，可改用 Jina Reader，但它会得知这些网址。</translation>
    </message>
    <message>
        <source>A long page is cut down to what bears on the question. A small, quick model does that well.</source>
        <translation>长网页会被精简为与问题相关的部分。小而快的模型就能做好。</translation>
    </message>
    <message>
        <source>From SEARXNG_URL</source>
        <translation>来自 SEARXNG_URL</translation>
    </message>
    <message>
        <source>DuckDuckGo, and Crossref and arXiv for papers</source>
        <translation>DuckDuckGo；论文用 Crossref 和 arXiv</translation>
    </message>
    <message>
        <source>Try it when a page cannot be read</source>
        <translation>网页无法读取时尝试使用</translation>
    </message>
    <message>
        <source>The chat&apos;s own</source>
        <translation>对话所用的模型</translation>
    </message>
    <message>
        <source>{name} on {host}</source>
        <translation>{name}（{host}）</translation>
    </message>
    <message>
        <source>Serper key</source>
        <translation>Serper 密钥</translation>
    </message>
    <message>
        <source>With no key</source>
        <translation>无需密钥</translation>
    </message>
    <message>
        <source>Jina key</source>
        <translation>Jina 密钥</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Reading pages</source>
        <translation>读取网页</translation>
    </message>
    <message>
        <source>Summaries</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>{service} key</source>
        <translation>{service} 密钥</translation>
    </message>
    <message>
        <source>From {variable}</source>
        <translation>来自 {variable}</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>This computer has no keyring that Quire can use, so the key lasts until you quit. To keep it, set the environment variable {service}.</source>
        <translation>本机没有 Quire 可用的密钥环，密钥只保留到退出为止。如需保存，请设置环境变量 {service}。</translation>
    </message>
    <message>
        <source>Put an address with a password in the environment variable SEARXNG_URL.</source>
        <translation>带密码的地址请放在环境变量 SEARXNG_URL 中。</translation>
    </message>
    <message>
        <source>Give an address such as http://localhost:8888.</source>
        <translation>请填写形如 http://localhost:8888 的地址。</translation>
    </message>
    <message>
        <source>Not saved. {problem}</source>
        <translation>未保存。{problem}</translation>
    </message>
    <message>
        <source>{file}, p. {page}</source>
        <translation>{file}，第 {page} 页</translation>
    </message>
    <message>
        <source>Choose an assistant</source>
        <translation>选择助手</translation>
    </message>
    <message numerus="yes">
        <source>{n} more file(s)</source>
        <translation>
            <numerusform>另有 {n} 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>This picture could not be shown.</source>
        <translation>无法显示此图片。</translation>
    </message>
    <message numerus="yes">
        <source>Show {n} more row(s)</source>
        <translation>
            <numerusform>再显示 {n} 行</numerusform>
        </translation>
    </message>
    <message>
        <source>{shown:,} of {total:,} rows</source>
        <translation>{shown:,}/{total:,} 行</translation>
    </message>
    <message>
        <source>No rows</source>
        <translation>没有数据行</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>No program on this computer opens {name}. Save it instead.</source>
        <translation>本机没有能打开 {name} 的程序。请改为保存。</translation>
    </message>
    <message>
        <source>{path} could not be saved: {reason}. Choose another place.</source>
        <translation>无法保存 {path}：{reason}。请换一个位置。</translation>
    </message>
    <message>
        <source>Read your files</source>
        <translation>已阅读你的文件</translation>
    </message>
    <message>
        <source>Updated the plan</source>
        <translation>已更新计划</translation>
    </message>
    <message>
        <source>Took a note</source>
        <translation>已记笔记</translation>
    </message>
    <message>
        <source>Queried your tables</source>
        <translation>已查询你的表格</translation>
    </message>
    <message>
        <source>Looked at a page</source>
        <translation>已查看页面</translation>
    </message>
    <message>
        <source>Zoomed in</source>
        <translation>已放大查看</translation>
    </message>
    <message>
        <source>Searched for pictures</source>
        <translation>已搜索图片</translation>
    </message>
    <message>
        <source>Made a picture</source>
        <translation>已生成图片</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Searched your files</source>
        <translation>已搜索你的文件</translation>
    </message>
    <message>
        <source>Searched for “{query}”</source>
        <translation>已搜索“{query}”</translation>
    </message>
    <message>
        <source>a file</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Read pages {pages} of {file}</source>
        <translation>已阅读 {file} 的第 {pages} 页</translation>
    </message>
    <message>
        <source>Read the outline of {file}</source>
        <translation>已阅读 {file} 的大纲</translation>
    </message>
    <message>
        <source>Tool: {name}</source>
        <translation>工具：{name}</translation>
    </message>
    <message>
        <source>not finished yet</source>
        <translation>尚未完成</translation>
    </message>
    <message numerus="yes">
        <source>{n} page(s) not read</source>
        <translation>
            <numerusform>{n} 个页面未读取</numerusform>
        </translation>
    </message>
    <message>
        <source>The Trace pane has all of it.</source>
        <translation>完整内容见“过程”窗格。</translation>
    </message>
    <message>
        <source>Allow once</source>
        <translation>允许一次</translation>
    </message>
    <message>
        <source>In this chat</source>
        <translation>此对话中允许</translation>
    </message>
    <message>
        <source>Always</source>
        <translation>始终允许</translation>
    </message>
    <message>
        <source>Deny</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Allow the model to run {name}?</source>
        <translation>允许模型运行 {name}？</translation>
    </message>
    <message numerus="yes">
        <source>{n} passage(s) from {files} files</source>
        <translation>
            <numerusform>{n} 个段落，来自 {files} 个文件</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n} passage(s)</source>
        <translation>
            <numerusform>{n} 个段落</numerusform>
        </translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Deleted “{title}”</source>
        <translation>已删除“{title}”</translation>
    </message>
    <message>
        <source>Earlier match (Enter)</source>
        <translation>较早的匹配项（Enter）</translation>
    </message>
    <message>
        <source>Later match</source>
        <translation>较新的匹配项</translation>
    </message>
    <message>
        <source>{at} of {count}</source>
        <translation>{at}/{count}</translation>
    </message>
    <message>
        <source>No matches</source>
        <translation>无匹配</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>今天</translation>
    </message>
    <message>
        <source>Yesterday</source>
        <translation>昨天</translation>
    </message>
    <message>
        <source>Last 7 days</source>
        <translation>最近 7 天</translation>
    </message>
    <message>
        <source>Last 30 days</source>
        <translation>最近 30 天</translation>
    </message>
    <message>
        <source>Search chats</source>
        <translation>搜索对话</translation>
    </message>
    <message>
        <source>Chats</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Chats that match</source>
        <translation>匹配的对话</translation>
    </message>
    <message>
        <source>Has something new</source>
        <translation>有新内容</translation>
    </message>
    <message>
        <source>Answering</source>
        <translation>正在回答</translation>
    </message>
    <message>
        <source>No chat has those words.</source>
        <translation>没有对话包含这些词。</translation>
    </message>
    <message>
        <source>Your chats will be listed here.</source>
        <translation>你的对话会列在这里。</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已置顶</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>更早</translation>
    </message>
    <message>
        <source>denied</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Running Python</source>
        <translation>正在运行 Python</translation>
    </message>
    <message>
        <source>Did not run Python</source>
        <translation>未运行 Python</translation>
    </message>
    <message>
        <source>Ran Python</source>
        <translation>已运行 Python</translation>
    </message>
    <message>
        <source>Thinking: always, for this model</source>
        <translation>思考：此模型始终开启</translation>
    </message>
    <message>
        <source>Thinking: not in this model</source>
        <translation>思考：此模型不支持</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Let the model search and read the web in this chat (Ctrl+Shift+W)</source>
        <translation>允许模型在此对话中搜索和阅读网页（Ctrl+Shift+W）</translation>
    </message>
    <message>
        <source>Send (Enter)</source>
        <translation>发送（Enter）</translation>
    </message>
    <message>
        <source>Have the model read all of your files, for a summary or a full list (Ctrl+E)</source>
        <translation>让模型通读全部文件，适合总结或列出完整清单（Ctrl+E）</translation>
    </message>
    <message>
        <source>Search and read the web and your files, for a cited report (Ctrl+Shift+R)</source>
        <translation>搜索并阅读网页和你的文件，写出带引用的报告（Ctrl+Shift+R）</translation>
    </message>
    <message>
        <source>Every page: {cost}</source>
        <translation>逐页：{cost}</translation>
    </message>
    <message>
        <source>Every page</source>
        <translation>逐页</translation>
    </message>
    <message>
        <source>Thinking: on</source>
        <translation>思考：开</translation>
    </message>
    <message>
        <source>Thinking: off</source>
        <translation>思考：关</translation>
    </message>
    <message>
        <source>Ask about your files…</source>
        <translation>就你的文件提问…</translation>
    </message>
    <message>
        <source>Ask anything, or drop a file…</source>
        <translation>随便问，或拖入文件…</translation>
    </message>
    <message>
        <source>Web: on</source>
        <translation>联网：开</translation>
    </message>
    <message>
        <source>Web: off</source>
        <translation>联网：关</translation>
    </message>
    <message>
        <source>Sent after this reply: {text}</source>
        <translation>本次回复后发送：{text}</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>大纲</translation>
    </message>
    <message>
        <source>Save as PDF…</source>
        <translation>保存为 PDF…</translation>
    </message>
    <message>
        <source>Save as Word…</source>
        <translation>保存为 Word…</translation>
    </message>
    <message>
        <source>Save as Markdown…</source>
        <translation>保存为 Markdown…</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Files to ask about</source>
        <translation>要询问的文件</translation>
    </message>
    <message>
        <source>{count} unread</source>
        <translation>{count} 页未读取</translation>
    </message>
    <message>
        <source>see the note</source>
        <translation>见说明</translation>
    </message>
    <message>
        <source>Skipped. {problem}</source>
        <translation>已跳过。{problem}</translation>
    </message>
    <message>
        <source>Drop files or folders anywhere on this window.</source>
        <translation>把文件或文件夹拖到窗口的任意位置。</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>解锁</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>{skipped:,} skipped</source>
        <translation>已跳过 {skipped:,} 个</translation>
    </message>
    <message>
        <source>Attach the page at {site}</source>
        <translation>添加 {site} 上的网页</translation>
    </message>
    <message>
        <source>Attach these {count} pages</source>
        <translation>添加这 {count} 个网页</translation>
    </message>
    <message>
        <source>Removed from memory.</source>
        <translation>已从记忆中移除。</translation>
    </message>
    <message>
        <source>No model</source>
        <translation>没有模型</translation>
    </message>
    <message>
        <source>Nothing leaves this computer.</source>
        <translation>任何内容都不会离开本机。</translation>
    </message>
    <message>
        <source>On this computer · search only</source>
        <translation>本机 · 仅搜索</translation>
    </message>
    <message>
        <source>No longer set up</source>
        <translation>已不在设置中</translation>
    </message>
    <message>
        <source>Nothing is sent until you choose a model for this chat.</source>
        <translation>为此对话选择模型之前，不会发送任何内容。</translation>
    </message>
    <message>
        <source>On this computer · built in</source>
        <translation>本机 · 内置</translation>
    </message>
    <message>
        <source>The model reads your questions and passages inside Quire.</source>
        <translation>模型在 Quire 内部读取你的问题和段落。</translation>
    </message>
    <message>
        <source>Not checked yet · {host}</source>
        <translation>尚未确认 · {host}</translation>
    </message>
    <message>
        <source>The server at {host} has not yet said whether it runs this model on this computer.</source>
        <translation>{host} 上的服务器尚未说明此模型是否在本机运行。</translation>
    </message>
    <message>
        <source>On this computer · {host}</source>
        <translation>本机 · {host}</translation>
    </message>
    <message>
        <source>Your questions and passages go to the server at {host}, on this computer.</source>
        <translation>你的问题和段落会发送到本机的服务器 {host}。</translation>
    </message>
    <message>
        <source>Elsewhere · through {host}</source>
        <translation>远程 · 经由 {host}</translation>
    </message>
    <message>
        <source>Elsewhere · {host}</source>
        <translation>远程 · {host}</translation>
    </message>
    <message>
        <source>Your questions, and passages from your files, leave this computer by way of {host}.</source>
        <translation>你的问题和文件中的段落会经由 {host} 离开本机。</translation>
    </message>
    <message>
        <source>The web is on, so searches and the addresses of pages leave this computer.</source>
        <translation>联网已开启，搜索词和网址会离开本机。</translation>
    </message>
    <message>
        <source>Other models and servers…</source>
        <translation>其他模型和服务器…</translation>
    </message>
    <message>
        <source>Add a model for written answers</source>
        <translation>添加模型，获得撰写的回答</translation>
    </message>
    <message>
        <source>It runs on this computer and needs no key. Until then, a question finds the best passages.</source>
        <translation>它在本机运行，无需密钥。在此之前，提问会找出最相关的段落。</translation>
    </message>
    <message>
        <source>Use {name}</source>
        <translation>使用 {name}</translation>
    </message>
    <message>
        <source>Get {name} ({gigabytes} GB)</source>
        <translation>获取 {name}（{gigabytes} GB）</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>This page could not be drawn.</source>
        <translation>无法绘制此页。</translation>
    </message>
    <message>
        <source>Edit the question</source>
        <translation>编辑问题</translation>
    </message>
    <message>
        <source>Previous version</source>
        <translation>上一个版本</translation>
    </message>
    <message>
        <source>Next version</source>
        <translation>下一个版本</translation>
    </message>
    <message>
        <source>The earlier version is kept.</source>
        <translation>先前的版本会保留。</translation>
    </message>
    <message>
        <source>Ask without the selected text</source>
        <translation>提问时不带所选文字</translation>
    </message>
    <message>
        <source>A question about selected text can be sent when this reply has ended.</source>
        <translation>关于所选文字的问题，要等本次回复结束后才能发送。</translation>
    </message>
    <message>
        <source>Selected in {file}</source>
        <translation>选自 {file}</translation>
    </message>
    <message>
        <source>Save for Excel…</source>
        <translation>保存为 Excel…</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>保存为 CSV…</translation>
    </message>
    <message>
        <source>Thinking… {seconds} s</source>
        <translation>正在思考… {seconds} 秒</translation>
    </message>
    <message>
        <source>Thought for {seconds} s</source>
        <translation>思考了 {seconds} 秒</translation>
    </message>
    <message>
        <source>No source</source>
        <translation>无来源</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Budget…</source>
        <translation>预算…</translation>
    </message>
    <message>
        <source>Wrap up</source>
        <translation>收尾</translation>
    </message>
    <message>
        <source>Write the report now, from what has been found so far</source>
        <translation>根据目前找到的内容，立即撰写报告</translation>
    </message>
    <message>
        <source>Researching</source>
        <translation>正在研究</translation>
    </message>
    <message>
        <source>Writing the report</source>
        <translation>正在撰写报告</translation>
    </message>
    <message>
        <source>Research, unfinished</source>
        <translation>研究（未完成）</translation>
    </message>
    <message numerus="yes">
        <source>Notes that stand for {n} step(s)</source>
        <translation>
            <numerusform>代替 {n} 个步骤的笔记</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n} earlier step(s)</source>
        <translation>
            <numerusform>先前的 {n} 步</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n} step(s)</source>
        <translation>
            <numerusform>{n} 步</numerusform>
        </translation>
    </message>
    <message>
        <source>Explain the selected text.</source>
        <translation>请解释所选文字。</translation>
    </message>
    <message>
        <source>Into English</source>
        <translation>译成英语</translation>
    </message>
    <message>
        <source>Translate the selected text into English.</source>
        <translation>请把所选文字翻译成英语。</translation>
    </message>
    <message>
        <source>Into Chinese</source>
        <translation>译成中文</translation>
    </message>
    <message>
        <source>Translate the selected text into Simplified Chinese.</source>
        <translation>请把所选文字翻译成简体中文。</translation>
    </message>
    <message>
        <source>Into Vietnamese</source>
        <translation>译成越南语</translation>
    </message>
    <message>
        <source>Translate the selected text into Vietnamese.</source>
        <translation>请把所选文字翻译成越南语。</translation>
    </message>
    <message>
        <source>Translate</source>
        <translation>翻译</translation>
    </message>
    <message>
        <source>Ask about this</source>
        <translation>就此提问</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>解释</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>Close the side panel</source>
        <translation>关闭侧边栏</translation>
    </message>
    <message>
        <source>Prompts</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Insert</source>
        <translation>插入</translation>
    </message>
    <message>
        <source>{name} did not give the prompt. {error}</source>
        <translation>{name} 没有提供该提示词。{error}</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页码</translation>
    </message>
    <message>
        <source>Find in this document</source>
        <translation>在此文档中查找</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation>下一个匹配项（Enter）</translation>
    </message>
    <message>
        <source>No source is open</source>
        <translation>尚未打开原文</translation>
    </message>
    <message>
        <source>Click a citation or a file to see it here.</source>
        <translation>点击引用或文件，即可在这里查看。</translation>
    </message>
    <message>
        <source>{file} is locked. Enter its password in the Files list.</source>
        <translation>{file} 已加密。请在文件列表中输入密码。</translation>
    </message>
    <message>
        <source>{file} cannot be shown. {error}</source>
        <translation>无法显示 {file}。{error}</translation>
    </message>
    <message>
        <source>No text was read here.</source>
        <translation>这里没有读出文字。</translation>
    </message>
    <message>
        <source>Search for “{name}”</source>
        <translation>搜索“{name}”</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>段落</translation>
    </message>
    <message>
        <source>Request to {name}</source>
        <translation>请求 {name}</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Call {name}</source>
        <translation>调用 {name}</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>用时</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>token</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Select a step to see what went in and out.</source>
        <translation>选择一个步骤，查看它的输入和输出。</translation>
    </message>
    <message>
        <source>Details of the step</source>
        <translation>步骤详情</translation>
    </message>
    <message>
        <source>Ask a question. Each search, request and tool call will appear here as it happens.</source>
        <translation>提一个问题。每次搜索、请求和工具调用都会实时显示在这里。</translation>
    </message>
    <message>
        <source>Nothing has run yet</source>
        <translation>还没有运行任何步骤</translation>
    </message>
    <message>
        <source>running…</source>
        <translation>运行中…</translation>
    </message>
    <message>
        <source>{ms:.0f} ms</source>
        <translation>{ms:.0f} 毫秒</translation>
    </message>
    <message>
        <source>{seconds:.1f} s</source>
        <translation>{seconds:.1f} 秒</translation>
    </message>
    <message>
        <source>Copy the answer</source>
        <translation>复制回答</translation>
    </message>
    <message>
        <source>Save the answer…</source>
        <translation>保存回答…</translation>
    </message>
    <message>
        <source>{read:,} in, {written:,} out</source>
        <translation>输入 {read:,}，输出 {written:,}</translation>
    </message>
    <message>
        <source>{speed:,.0f} tokens/s</source>
        <translation>{speed:,.0f} token/秒</translation>
    </message>
    <message>
        <source>The model read {read:,} tokens and wrote {written:,}.</source>
        <translation>模型读取了 {read:,} 个 token，生成了 {written:,} 个。</translation>
    </message>
    <message>
        <source>Copy as text</source>
        <translation>复制为文本</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>复制为 Markdown</translation>
    </message>
    <message>
        <source>built in</source>
        <translation>内置</translation>
    </message>
    <message>
        <source>With {name} ({place})</source>
        <translation>用 {name}（{place}）</translation>
    </message>
    <message>
        <source>Searching your files</source>
        <translation>正在搜索你的文件</translation>
    </message>
    <message>
        <source>The model is reading</source>
        <translation>模型正在阅读</translation>
    </message>
    <message>
        <source>Running a tool</source>
        <translation>正在运行工具</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>正在处理</translation>
    </message>
    <message>
        <source>This answer cites nothing.</source>
        <translation>此回答没有引用。</translation>
    </message>
    <message>
        <source>Show the closest passage</source>
        <translation>显示最接近的段落</translation>
    </message>
    <message>
        <source>Quire closed before this reply was finished.</source>
        <translation>此回复完成前 Quire 已关闭。</translation>
    </message>
    <message>
        <source>The model is reading: {share:.0%}</source>
        <translation>模型正在阅读：{share:.0%}</translation>
    </message>
    <message>
        <source>The summary it was given</source>
        <translation>提供给它的摘要</translation>
    </message>
    <message>
        <source>Waiting for you</source>
        <translation>等待你的回应</translation>
    </message>
    <message>
        <source>{seconds} s</source>
        <translation>{seconds} 秒</translation>
    </message>
    <message>
        <source>Searched papers for {query}</source>
        <translation>已搜索论文：{query}</translation>
    </message>
    <message>
        <source>Searched the web for {query}</source>
        <translation>已搜索网页：{query}</translation>
    </message>
    <message>
        <source>Read {sites}</source>
        <translation>已阅读 {sites}</translation>
    </message>
    <message>
        <source>{listed}, and {more:,} more</source>
        <translation>{listed}，另有 {more:,} 项</translation>
    </message>
    <message>
        <source>What did the solar drying house cost?</source>
        <translation>太阳能烘干房花了多少钱？</translation>
    </message>
    <message>
        <source>How much did revenue rise?</source>
        <translation>收入增长了多少？</translation>
    </message>
    <message>
        <source>What are the risks?</source>
        <translation>有哪些风险？</translation>
    </message>
    <message>
        <source>Try the sample</source>
        <translation>试用示例</translation>
    </message>
    <message>
        <source>Choose files</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>What would you like to know?</source>
        <translation>你想了解什么？</translation>
    </message>
    <message>
        <source>Ask your documents</source>
        <translation>向你的文档提问</translation>
    </message>
    <message>
        <source>Ask below. Each answer cites its pages, and a click opens them.</source>
        <translation>在下方提问。每个回答都会注明页码，点击即可打开。</translation>
    </message>
    <message>
        <source>Drop documents, spreadsheets, scans or recordings anywhere, and check every answer against the page.</source>
        <translation>拖入文档、表格、扫描件或录音，每个回答都能对照原文。</translation>
    </message>
    <message>
        <source>Continue in Quire</source>
        <translation>在 Quire 中继续</translation>
    </message>
    <message>
        <source>Ask a follow-up…</source>
        <translation>继续追问…</translation>
    </message>
    <message>
        <source>Ask anything…</source>
        <translation>随便问…</translation>
    </message>
    <message>
        <source>This needs your answer. Continue in Quire to give it.</source>
        <translation>需要你的回应。请在 Quire 中继续。</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>Enter asks. Esc closes.</source>
        <translation>Enter 提问，Esc 关闭。</translation>
    </message>
    <message>
        <source>No model is set up yet.</source>
        <translation>尚未设置模型。</translation>
    </message>
    <message>
        <source>Paused at {have:.2f} GB</source>
        <translation>已暂停于 {have:.2f} GB</translation>
    </message>
    <message>
        <source>It could not be deleted: {reason}.</source>
        <translation>无法删除：{reason}。</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在校验…</translation>
    </message>
    <message>
        <source>{have:.2f} of {size:.2f} GB</source>
        <translation>{have:.2f}/{size:.2f} GB</translation>
    </message>
    <message>
        <source>That picture could not be read. Save it as a file, and attach that.</source>
        <translation>无法读取该图片。请先保存为文件再添加。</translation>
    </message>
    <message>
        <source>The picture could not be kept: {reason}. Check the disk&apos;s free space.</source>
        <translation>无法保存图片：{reason}。请检查磁盘可用空间。</translation>
    </message>
    <message>
        <source>Picture {n}.png</source>
        <translation>图片 {n}.png</translation>
    </message>
    <message>
        <source>[{n}] cites nothing: the model was given no passage with that number.</source>
        <translation>[{n}] 引用无效：模型没有收到这个编号的段落。</translation>
    </message>
    <message>
        <source>A reply failed.</source>
        <translation>有一条回复失败了。</translation>
    </message>
    <message>
        <source>A reply is ready.</source>
        <translation>有一条回复已完成。</translation>
    </message>
    <message>
        <source>A tool is waiting for your answer.</source>
        <translation>有工具在等待你的回答。</translation>
    </message>
    <message>
        <source>A chat is waiting for your approval.</source>
        <translation>有对话在等待你批准。</translation>
    </message>
    <message>
        <source>A tool is waiting for your approval.</source>
        <translation>有工具在等待你批准。</translation>
    </message>
    <message>
        <source>Quire ran into an unexpected {name}.</source>
        <translation>Quire 遇到了意外错误 {name}。</translation>
    </message>
    <message>
        <source>Open Quire</source>
        <translation>打开 Quire</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Text from a file with a password is not kept.</source>
        <translation>带密码文件中的文字不会保存。</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Open in the browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>{asker} asks</source>
        <translation>{asker} 询问</translation>
    </message>
    <message>
        <source>{title} (optional)</source>
        <translation>{title}（可选）</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Image: {name}</source>
        <translation>图片：{name}</translation>
    </message>
    <message>
        <source>The last request and its reply took {used:,} of the model&apos;s {window:,} tokens.</source>
        <translation>上一次请求及其回复用了 {used:,} 个 token，模型上限为 {window:,}。</translation>
    </message>
    <message>
        <source>Drop to attach</source>
        <translation>松开即可添加</translation>
    </message>
    <message>
        <source>Its earlier messages and passages would leave this computer, including those of files that you removed. If you allow it, this chat will not ask about this host again.</source>
        <translation>此对话之前的消息和段落将离开本机，包括你已移除的文件中的段落。允许后，此对话不会再就此主机询问。</translation>
    </message>
    <message>
        <source>Allow</source>
        <translation>允许</translation>
    </message>
    <message>
        <source>Send this chat to {host}?</source>
        <translation>将此对话发送到 {host}？</translation>
    </message>
</context>
<context>
    <name>QFileDialog</name>
    <message>
        <source>&amp;Open</source>
        <translation>打开(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Choose</source>
        <translation>选择(&amp;C)</translation>
    </message>
    <message>
        <source>Look in:</source>
        <translation>查找范围：</translation>
    </message>
    <message>
        <source>File &amp;name:</source>
        <translation>文件名(&amp;N)：</translation>
    </message>
    <message>
        <source>Files of type:</source>
        <translation>文件类型：</translation>
    </message>
    <message>
        <source>Directory:</source>
        <translation>文件夹：</translation>
    </message>
</context>
<context>
    <name>QLineEdit</name>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Select All</source>
        <translation>全选</translation>
    </message>
</context>
<context>
    <name>QPlatformTheme</name>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>&amp;Yes</source>
        <translation>是(&amp;Y)</translation>
    </message>
    <message>
        <source>&amp;No</source>
        <translation>否(&amp;N)</translation>
    </message>
</context>
<context>
    <name>QWidgetTextControl</name>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Copy &amp;Link Location</source>
        <translation>复制链接地址(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Select All</source>
        <translation>全选</translation>
    </message>
</context>
<context>
    <name>assistants</name>
    <message>
        <source>Quire</source>
        <comment>default</comment>
        <translation>Quire</translation>
    </message>
    <message>
        <source>Answers from your files, and cites the page.</source>
        <comment>default</comment>
        <translation>依据你的文件作答，并注明页码。</translation>
    </message>
    <message>
        <source>Contract reviewer</source>
        <comment>contracts</comment>
        <translation>合同审阅</translation>
    </message>
    <message>
        <source>Finds who must do what, by when, and what happens if they do not.</source>
        <comment>contracts</comment>
        <translation>找出谁必须在何时之前做什么，以及不做的后果。</translation>
    </message>
    <message>
        <source>Financial analyst</source>
        <comment>finance</comment>
        <translation>财务分析师</translation>
    </message>
    <message>
        <source>Reads reports and statements, with the period, unit and working for each figure.</source>
        <comment>finance</comment>
        <translation>阅读报告和报表，每个数字都给出期间、单位和计算过程。</translation>
    </message>
    <message>
        <source>Data analyst</source>
        <comment>data</comment>
        <translation>数据分析师</translation>
    </message>
    <message>
        <source>Works out answers from your tables, and draws charts by running Python in the sandbox.</source>
        <comment>data</comment>
        <translation>从你的表格算出答案，并在沙箱中运行 Python 绘制图表。</translation>
    </message>
    <message>
        <source>Study partner</source>
        <comment>study</comment>
        <translation>学习伙伴</translation>
    </message>
    <message>
        <source>Explains your reading step by step, and quizzes you on it.</source>
        <comment>study</comment>
        <translation>一步步讲解你读的内容，并出题考你。</translation>
    </message>
    <message>
        <source>Translator</source>
        <comment>translator</comment>
        <translation>翻译</translation>
    </message>
    <message>
        <source>Translates faithfully, and keeps names, figures and layout.</source>
        <comment>translator</comment>
        <translation>忠实翻译，保留名称、数字和版式。</translation>
    </message>
</context>
<context>
    <name>engine</name>
    <message>
        <source>The model ended without an answer. Try again.</source>
        <translation>模型没有给出回答就结束了。请重试。</translation>
    </message>
    <message>
        <source>There are no readable files to compare. Attach some first.</source>
        <translation>没有可供对比的文件。请先添加文件。</translation>
    </message>
    <message>
        <source>The table would have more than {most_cells} answers. Choose fewer files or questions.</source>
        <translation>表格将超过 {most_cells} 个答案。请减少文件或问题。</translation>
    </message>
    <message>
        <source>Comparing: {done} of {amount} done</source>
        <translation>正在对比：已完成 {done}，共 {amount}</translation>
    </message>
    <message>
        <source>{n} file(s)</source>
        <translation>{n} 个文件</translation>
    </message>
    <message>
        <source>No model is set up, so this is a search and not a written answer.</source>
        <translation>尚未设置模型，因此这是搜索结果，而非撰写的回答。</translation>
    </message>
    <message>
        <source>Research takes a model. Set one up, or ask without Research.</source>
        <translation>研究需要模型。请设置模型，或关闭“研究”后提问。</translation>
    </message>
    <message>
        <source>Asking about selected text takes a model. Set one up, or ask without the selection.</source>
        <translation>就所选文字提问需要模型。请设置模型，或不带所选文字提问。</translation>
    </message>
    <message>
        <source>There is no model to ask and no file to search. Set up a model, or attach a file.</source>
        <translation>没有可提问的模型，也没有可搜索的文件。请设置模型或添加文件。</translation>
    </message>
    <message>
        <source>Reading every page takes a model. Set one up, or ask without Every page.</source>
        <translation>逐页阅读需要模型。请设置模型，或关闭“逐页”后提问。</translation>
    </message>
    <message>
        <source>Saved to memory: {text}</source>
        <translation>已存入记忆：{text}</translation>
    </message>
    <message>
        <source>This chat&apos;s assistant has been deleted. The chat keeps its model, but goes on without that assistant&apos;s instructions, memories and tools until you choose another.</source>
        <translation>此对话的助手已被删除。对话会保留模型，但在你另选助手之前，不再使用该助手的指令、记忆和工具。</translation>
    </message>
    <message>
        <source>Reading the text in your pictures</source>
        <translation>正在识别图片中的文字</translation>
    </message>
    <message>
        <source>This model cannot see pictures, so it gets only the text that is read in {names}.</source>
        <translation>此模型无法看图，只会收到从 {names} 中识别出的文字。</translation>
    </message>
    <message>
        <source>Wrapping up: the report rests on what was found so far.</source>
        <translation>正在收尾：报告将依据目前找到的内容。</translation>
    </message>
    <message>
        <source>The limit of steps was reached, so the report may be incomplete.</source>
        <translation>已达到步数上限，报告可能不完整。</translation>
    </message>
    <message>
        <source>The budget of time is spent, so the report may be incomplete.</source>
        <translation>时间预算已用完，报告可能不完整。</translation>
    </message>
    <message>
        <source>The budget of tokens is spent, so the report may be incomplete.</source>
        <translation>token 预算已用完，报告可能不完整。</translation>
    </message>
    <message>
        <source>{error} Asking once more.</source>
        <translation>{error}正在再问一次。</translation>
    </message>
    <message>
        <source>The model&apos;s window is full, so notes now stand for the earlier steps: its own, and the sentences that bear most on what it looked for. The report can still cite those pages.</source>
        <translation>模型的上下文已满，先前的步骤现由笔记代替：包括模型自己的笔记，以及与所查内容最相关的句子。报告仍可引用这些页面。</translation>
    </message>
    <message>
        <source>The notes have outgrown the model&apos;s window, so the weakest findings were left out of them.</source>
        <translation>笔记已超出模型的上下文，最次要的发现已被略去。</translation>
    </message>
    <message>
        <source>Notes hold no pictures, so the model no longer sees the earlier ones.</source>
        <translation>笔记不含图片，模型已看不到先前的图片。</translation>
    </message>
    <message>
        <source>The question is too long to be kept beside the notes, so the model now sees only its start.</source>
        <translation>问题太长，无法与笔记一同保留，模型现在只能看到它的开头。</translation>
    </message>
    <message>
        <source>Choosing words to search for</source>
        <translation>正在选择搜索词</translation>
    </message>
    <message>
        <source>passages and tool results of earlier questions were left out</source>
        <translation>先前问题的段落和工具结果已被略去</translation>
    </message>
    <message>
        <source>some of the material for this question was cut</source>
        <translation>此问题的部分材料被删减</translation>
    </message>
    <message>
        <source>it no longer sees {amount}</source>
        <translation>它已看不到 {amount}</translation>
    </message>
    <message>
        <source>{n} picture(s)</source>
        <translation>{n} 张图片</translation>
    </message>
    <message>
        <source>The model&apos;s window is full, so {told}.</source>
        <translation>模型的上下文已满，因此{told}。</translation>
    </message>
    <message>
        <source>, and</source>
        <translation>，并且</translation>
    </message>
    <message>
        <source>Summarising the start of this chat to make room</source>
        <translation>正在总结对话开头以腾出空间</translation>
    </message>
    <message>
        <source>the model now has only a summary of the first {turns}</source>
        <translation>模型现在只有前 {turns}的摘要</translation>
    </message>
    <message>
        <source>the model no longer sees the answers to the first {turns} (summarising them failed)</source>
        <translation>模型已看不到前 {turns}的回答（总结失败）</translation>
    </message>
    <message>
        <source>There is no unfinished research to resume. Ask a question.</source>
        <translation>没有可继续的研究。请提一个问题。</translation>
    </message>
    <message>
        <source>A reply is still on its way. Wait for it, or stop it.</source>
        <translation>回复仍在生成。请稍候，或将其停止。</translation>
    </message>
    <message>
        <source>The question is empty.</source>
        <translation>问题是空的。</translation>
    </message>
    <message>
        <source>Waiting for your files to be read</source>
        <translation>正在等待文件读取完成</translation>
    </message>
    <message>
        <source>Quire ran into an unexpected {name}.</source>
        <translation>Quire 遇到了意外错误 {name}。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>It is no longer in its archive.</source>
        <translation>它已不在压缩包中。</translation>
    </message>
    <message>
        <source>Its archive has a password. Unpack it, and attach the files.</source>
        <translation>压缩包有密码。请解压后再添加文件。</translation>
    </message>
    <message>
        <source>{most_members} files or {largest_unpacked} GB</source>
        <translation>{most_members} 个文件或 {largest_unpacked} GB</translation>
    </message>
    <message>
        <source>The archive holds more than {limits}. Unpack it, and attach the folder.</source>
        <translation>压缩包的内容超过 {limits}。请解压后添加文件夹。</translation>
    </message>
    <message>
        <source>The archive is damaged. Download or pack it again.</source>
        <translation>压缩包已损坏。请重新下载或压缩。</translation>
    </message>
    <message>
        <source>The archive is packed in a way that Quire lacks. Unpack it, and attach the files.</source>
        <translation>Quire 不支持这种压缩方式。请解压后再添加文件。</translation>
    </message>
    <message>
        <source>The archive could not be unpacked: {strerror}.</source>
        <translation>无法解压：{strerror}。</translation>
    </message>
    <message>
        <source>cites nothing: the model was given no such passage</source>
        <translation>引用无效：模型没有收到这个段落</translation>
    </message>
    <message>
        <source>not found in the source: {missing}</source>
        <translation>原文中未找到：{missing}</translation>
    </message>
    <message>
        <source>found in the source</source>
        <translation>已在原文中找到</translation>
    </message>
    <message>
        <source>unchecked: nothing to compare</source>
        <translation>未核对：没有可比对的内容</translation>
    </message>
    <message>
        <source>not read: {unread}.</source>
        <translation>未读取：{unread}。</translation>
    </message>
    <message>
        <source>read with low confidence: {doubted}.</source>
        <translation>识别可信度较低：{doubted}。</translation>
    </message>
    <message>
        <source>Not a kind of file that Quire reads.</source>
        <translation>Quire 不能读取这类文件。</translation>
    </message>
    <message>
        <source>The folder holds more than {most_entries} files. Attach part of it.</source>
        <translation>文件夹中的文件超过 {most_entries} 个。请只添加其中一部分。</translation>
    </message>
    <message>
        <source>The folder is empty.</source>
        <translation>文件夹是空的。</translation>
    </message>
    <message>
        <source>The archive is empty.</source>
        <translation>压缩包是空的。</translation>
    </message>
    <message>
        <source>The folder could not be opened: {strerror}.</source>
        <translation>无法打开文件夹：{strerror}。</translation>
    </message>
    <message>
        <source>It could not be opened: {strerror}.</source>
        <translation>无法打开：{strerror}。</translation>
    </message>
    <message>
        <source>A link that leads out of the folder.</source>
        <translation>指向文件夹之外的链接。</translation>
    </message>
    <message>
        <source>A link to another part of the folder.</source>
        <translation>指向文件夹内其他位置的链接。</translation>
    </message>
    <message>
        <source>It looks like a key file.</source>
        <translation>它像是密钥文件。</translation>
    </message>
    <message>
        <source>An archive inside an archive. Unpack it.</source>
        <translation>压缩包中的压缩包。请先解压。</translation>
    </message>
    <message>
        <source>It holds more than {most_characters} characters. Split it into parts.</source>
        <translation>内容超过 {most_characters} 个字符。请拆分。</translation>
    </message>
    <message>
        <source>The folder cannot be found</source>
        <translation>找不到文件夹</translation>
    </message>
    <message>
        <source>{unread} of {total} read</source>
        <translation>已读取 {unread}/{total}</translation>
    </message>
    <message>
        <source>Not read yet</source>
        <translation>尚未读取</translation>
    </message>
    <message>
        <source>{unread} unread</source>
        <translation>{unread} 个未读取</translation>
    </message>
    <message>
        <source>There is no library named {name}. The libraries are: {names}.</source>
        <translation>没有名为 {name} 的资料库。现有资料库：{names}。</translation>
    </message>
    <message>
        <source>{path} is not a folder. Choose the folder that holds the documents.</source>
        <translation>{path} 不是文件夹。请选择存放文档的文件夹。</translation>
    </message>
    <message>
        <source>The folder holds more than {most_entries} files. Make libraries of its parts.</source>
        <translation>文件夹中的文件超过 {most_entries} 个。请分成多个资料库。</translation>
    </message>
    <message>
        <source>There is a library {name} already, for {folder}. Give another name or folder.</source>
        <translation>已有资料库 {name}，对应 {folder}。请换一个名称或文件夹。</translation>
    </message>
    <message>
        <source>{path} cannot be read. Delete it, and add that library again.</source>
        <translation>无法读取 {path}。请删除它，再重新添加该资料库。</translation>
    </message>
    <message>
        <source>It does not exist. Check the name, or attach it again.</source>
        <translation>文件不存在。请检查名称，或重新添加。</translation>
    </message>
    <message>
        <source>It changed while it was being read. Attach it again.</source>
        <translation>文件在读取时发生了变化。请重新添加。</translation>
    </message>
    <message>
        <source>It is not an ordinary file.</source>
        <translation>它不是普通文件。</translation>
    </message>
    <message>
        <source>It is empty. If it is still downloading, attach it again afterwards.</source>
        <translation>文件是空的。如果仍在下载，请在完成后重新添加。</translation>
    </message>
    <message>
        <source>It is larger than {largest} MB. Split it into parts.</source>
        <translation>文件大于 {largest} MB。请拆分。</translation>
    </message>
    <message>
        <source>The models that read scans are missing. Install Quire again.</source>
        <translation>缺少识别扫描件的模型。请重新安装 Quire。</translation>
    </message>
    <message>
        <source>{path} could not be deleted. {reason}</source>
        <translation>无法删除 {path}。{reason}</translation>
    </message>
    <message>
        <source>The library could not be saved in {folder}. {reason}</source>
        <translation>无法将资料库保存到 {folder}。{reason}</translation>
    </message>
    <message>
        <source>Reading scanned pages</source>
        <translation>正在识别扫描页</translation>
    </message>
    <message>
        <source>It holds no text.</source>
        <translation>其中没有文字。</translation>
    </message>
    <message>
        <source>{suffix} files</source>
        <translation>{suffix} 文件</translation>
    </message>
    <message>
        <source>files with no extension</source>
        <translation>没有扩展名的文件</translation>
    </message>
    <message>
        <source>Quire does not search {kind}. Use Run Python code on it, or save it as CSV.</source>
        <translation>Quire 不能搜索 {kind}。请用“运行 Python 代码”处理，或保存为 CSV。</translation>
    </message>
    <message>
        <source>Quire does not read {kind}. Save it as PDF, DOCX, XLSX, PPTX or text.</source>
        <translation>Quire 不能读取 {kind}。请另存为 PDF、DOCX、XLSX、PPTX 或文本。</translation>
    </message>
    <message>
        <source>It is copy-protected (DRM), so only its seller&apos;s app can read it.</source>
        <translation>文件受版权保护（DRM），只有销售方的应用才能读取。</translation>
    </message>
    <message>
        <source>It has more than {most_pixels} megapixels. Save a smaller copy.</source>
        <translation>图片超过 {most_pixels} 百万像素。请另存一份较小的。</translation>
    </message>
    <message>
        <source>It has more than {most_pages} pages. Split it into parts.</source>
        <translation>文件超过 {most_pages} 页。请拆分。</translation>
    </message>
    <message>
        <source>It is damaged, or not a picture. Save it again as PNG or JPEG.</source>
        <translation>文件已损坏，或不是图片。请重新保存为 PNG 或 JPEG。</translation>
    </message>
    <message>
        <source>It is damaged, or is not the kind of file that its name says. Open it and save a new copy.</source>
        <translation>文件已损坏，或类型与扩展名不符。请打开并另存一份。</translation>
    </message>
    <message>
        <source>It has a password. Open it, and save a copy without one.</source>
        <translation>文件有密码。请打开并另存一份不带密码的。</translation>
    </message>
    <message>
        <source>It is in an older Office format than its name says. Open it and save a new copy.</source>
        <translation>文件的 Office 格式比扩展名所示的更旧。请打开并另存一份。</translation>
    </message>
    <message>
        <source>It unpacks to more than {largest_unpacked} MB. Split it into parts.</source>
        <translation>解压后超过 {largest_unpacked} MB。请拆分。</translation>
    </message>
    <message>
        <source>That password is wrong.</source>
        <translation>密码不正确。</translation>
    </message>
    <message>
        <source>It needs a password.</source>
        <translation>需要密码。</translation>
    </message>
    <message>
        <source>It is damaged, or not a PDF. Download or export it again.</source>
        <translation>文件已损坏，或不是 PDF。请重新下载或导出。</translation>
    </message>
    <message>
        <source>{label} was edited or removed. {marks} show it as it was before.</source>
        <translation>{label} 已被修改或移除。{marks} 显示的是此前的内容。</translation>
    </message>
    <message>
        <source>It does not look like text, or has damaged characters. Open it in an editor and save it as UTF-8.</source>
        <translation>文件不像文本，或含有损坏的字符。请用编辑器打开并保存为 UTF-8。</translation>
    </message>
    <message>
        <source>formulas with no saved result</source>
        <translation>未保存结果的公式</translation>
    </message>
    <message>
        <source>It holds more than {most_cells} cells or {most_characters} characters. Split it into parts.</source>
        <translation>内容超过 {most_cells} 个单元格或 {most_characters} 个字符。请拆分。</translation>
    </message>
    <message>
        <source>It is from Word 95 or earlier. Open it and save it as DOCX.</source>
        <translation>文件来自 Word 95 或更早版本。请打开并保存为 DOCX。</translation>
    </message>
    <message>
        <source>no text could be read on {page_list}.</source>
        <translation>{page_list}上没有识别出文字。</translation>
    </message>
    <message>
        <source>The speech model could not be saved in {parent}: {strerror}.</source>
        <translation>无法将语音模型保存到 {parent}：{strerror}。</translation>
    </message>
    <message>
        <source>It could not be decoded into {parent}: {strerror}.</source>
        <translation>无法解码到 {parent}：{strerror}。</translation>
    </message>
    <message>
        <source>Whisper tiny</source>
        <translation>Whisper tiny</translation>
    </message>
    <message>
        <source>The fastest. Only for clear English.</source>
        <translation>最快。仅适合清晰的英语。</translation>
    </message>
    <message>
        <source>Whisper small</source>
        <translation>Whisper small</translation>
    </message>
    <message>
        <source>Good for English and Chinese, and fair for Vietnamese.</source>
        <translation>英语和中文效果好，越南语尚可。</translation>
    </message>
    <message>
        <source>Whisper large-v3-turbo</source>
        <translation>Whisper large-v3-turbo</translation>
    </message>
    <message>
        <source>The most accurate, above all for Vietnamese. It needs a fast computer.</source>
        <translation>最准确，越南语尤其如此。需要较快的电脑。</translation>
    </message>
    <message>
        <source>Downloading the speech model</source>
        <translation>正在下载语音模型</translation>
    </message>
    <message>
        <source>There is no speech model named {name}. Choose one of {whispers}.</source>
        <translation>没有名为 {name} 的语音模型。请从 {whispers} 中选择。</translation>
    </message>
    <message>
        <source>Preparing the speech model</source>
        <translation>正在准备语音模型</translation>
    </message>
    <message>
        <source>It is damaged, or is not audio or video. Save a new copy as MP3 or MP4.</source>
        <translation>文件已损坏，或不是音频、视频。请另存为 MP3 或 MP4。</translation>
    </message>
    <message>
        <source>Its sound is in an encoding that Quire does not know. Save it as MP3 or MP4.</source>
        <translation>Quire 不支持它的音频编码。请保存为 MP3 或 MP4。</translation>
    </message>
    <message>
        <source>It is longer than {longest_hours} hours. Split it into parts.</source>
        <translation>时长超过 {longest_hours} 小时。请拆分。</translation>
    </message>
    <message>
        <source>{authority} sent no transcript. Check that its model takes speech.</source>
        <translation>{authority} 没有返回转写文本。请确认其模型支持语音。</translation>
    </message>
    <message>
        <source>Transcribing</source>
        <translation>正在转写</translation>
    </message>
    <message>
        <source>It could not be transcribed. {error}</source>
        <translation>无法转写。{error}</translation>
    </message>
    <message>
        <source>The speech model could not be loaded. Delete {model} to have it fetched again.</source>
        <translation>无法加载语音模型。删除 {model} 即可重新下载。</translation>
    </message>
    <message>
        <source>Quire&apos;s copy of it is gone or damaged. Attach it again.</source>
        <translation>Quire 保存的副本已丢失或损坏。请重新添加。</translation>
    </message>
    <message>
        <source>Quire could not keep a copy of it in {store}. {reason}</source>
        <translation>Quire 无法在 {store} 中保存它的副本。{reason}</translation>
    </message>
    <message>
        <source>It could not be read. {reason}</source>
        <translation>无法读取。{reason}</translation>
    </message>
    <message>
        <source>It crashed the reader, so it may be damaged. Save a new copy.</source>
        <translation>读取时程序崩溃，文件可能已损坏。请另存一份。</translation>
    </message>
    <message>
        <source>{path} was written by a newer Quire, so it is neither used nor changed. Update Quire.</source>
        <translation>{path} 由更新版本的 Quire 写入，因此不会被使用或更改。请更新 Quire。</translation>
    </message>
    <message>
        <source>The chat history in {path} is damaged ({detail}). To save what can be read of it, quit Quire and run: quire doctor --rescue</source>
        <translation>{path} 中的对话历史已损坏（{detail}）。要救回仍可读取的内容，请退出 Quire 并运行：quire doctor --rescue</translation>
    </message>
    <message>
        <source>{what} cannot be saved as {name}. End the name in {suffixes}.{hint}</source>
        <translation>{what}无法保存为 {name}。文件名应以此结尾：{suffixes}.{hint}</translation>
    </message>
    <message>
        <source>{path} could not be saved: {strerror}. Choose another place.</source>
        <translation>无法保存 {path}：{strerror}。请换一个位置。</translation>
    </message>
    <message>
        <source>A chat cannot be saved as {name}. End the name in .pdf, .docx, .md or .json.</source>
        <translation>对话无法保存为 {name}。文件名应以 .pdf、.docx、.md 或 .json 结尾。</translation>
    </message>
    <message>
        <source>The disk is full. Free some space on it.</source>
        <translation>磁盘已满。请释放一些空间。</translation>
    </message>
    <message>
        <source>Check its permissions, and that its disk is not read-only.</source>
        <translation>请检查它的权限，并确认所在磁盘不是只读的。</translation>
    </message>
    <message>
        <source>Select at most {most_selected} characters to ask about. For a whole file, use Every page.</source>
        <translation>最多选择 {most_selected} 个字符来提问。要问整个文件，请使用“逐页”。</translation>
    </message>
    <message>
        <source>{labels} could not be read. The Files list says why.</source>
        <translation>无法读取 {labels}。原因见文件列表。</translation>
    </message>
    <message>
        <source>The text that you selected in {file} cannot be read. {error}</source>
        <translation>无法读取你在 {file} 中选择的文字。{error}</translation>
    </message>
    <message>
        <source>The text that you selected is no longer in {file}. Select it again.</source>
        <translation>你选择的文字已不在 {file} 中。请重新选择。</translation>
    </message>
    <message>
        <source>{name} could not be saved in {folder}: {strerror}.</source>
        <translation>无法将 {name} 保存到 {folder}：{strerror}。</translation>
    </message>
    <message>
        <source>{name} was not downloaded. {failures} Try again: what has arrived is kept.</source>
        <translation>{name} 未能下载。{failures} 请重试，已下载的部分会保留。</translation>
    </message>
    <message>
        <source>It ended early.</source>
        <translation>下载提前中断。</translation>
    </message>
    <message>
        <source>The download was damaged on its way, and has been deleted. Download it again.</source>
        <translation>文件在下载途中损坏，已删除。请重新下载。</translation>
    </message>
    <message>
        <source>The model began to copy a passage instead of answering, so it was asked again.</source>
        <translation>模型没有回答，而是开始照抄段落，因此已重新提问。</translation>
    </message>
    <message>
        <source>The model kept repeating itself, so its reply was stopped. Try again, or reword the question.</source>
        <translation>模型不断重复，因此回复已停止。请重试，或换一种问法。</translation>
    </message>
    <message>
        <source>The model&apos;s reply exceeded the length limit, so it was stopped. Try again.</source>
        <translation>模型的回复超出长度上限，因此已停止。请重试。</translation>
    </message>
    <message>
        <source>Nothing was sent to {host}. Choose another model for this chat, or try again and allow it.</source>
        <translation>未向 {host} 发送任何内容。请为此对话选择其他模型，或重试并允许发送。</translation>
    </message>
    <message>
        <source>Sending to {host}</source>
        <translation>正在发送到 {host}</translation>
    </message>
    <message>
        <source>not found in any passage that the model was given</source>
        <translation>在提供给模型的段落中均未找到</translation>
    </message>
    <message>
        <source>not found in the cited passage</source>
        <translation>所引段落中未找到</translation>
    </message>
    <message>
        <source>found only in an earlier version of the file</source>
        <translation>仅见于文件的早期版本</translation>
    </message>
    <message>
        <source>unchecked: it comes from a tool&apos;s result</source>
        <translation>未核对：来自工具的结果</translation>
    </message>
    <message>
        <source>unchecked: its source has no text to compare</source>
        <translation>未核对：来源没有可比对的文字</translation>
    </message>
    <message>
        <source>not cited, but found in the source</source>
        <translation>未标引用，但已在原文中找到</translation>
    </message>
    <message>
        <source>To use it, attach it by itself.</source>
        <translation>如需使用，请单独添加该文件。</translation>
    </message>
    <message>
        <source>Its name suggests that it holds passwords or keys.</source>
        <translation>从文件名看，它含有密码或密钥。</translation>
    </message>
    <message>
        <source>It appears to hold passwords, keys or tokens.</source>
        <translation>它似乎含有密码、密钥或令牌。</translation>
    </message>
    <message>
        <source>Quire had an internal error ({error_type}) while reading it. Report this bug, or save it in another format.</source>
        <translation>Quire 读取它时发生内部错误（{error_type}）。请报告此问题，或将文件另存为其他格式。</translation>
    </message>
    <message>
        <source>Reading it exceeded the limit of {gigabytes} GB of memory. Split it into parts.</source>
        <translation>读取它超出了 {gigabytes} GB 的内存上限。请把它拆分成几部分。</translation>
    </message>
    <message>
        <source>Reading it exceeded the limit of {cpu_seconds} seconds of CPU time. Split it into parts.</source>
        <translation>读取它超出了 {cpu_seconds} 秒的 CPU 时间上限。请把它拆分成几部分。</translation>
    </message>
    <message>
        <source>The reader was blocked for {stall_seconds} seconds and was stopped. Check that the file&apos;s drive is available, and retry.</source>
        <translation>读取进程阻塞了 {stall_seconds} 秒，已被终止。请确认文件所在的驱动器可用，然后重试。</translation>
    </message>
    <message>
        <source>The reply is incomplete, so {path} was not replaced. Ask again, or choose another file name.</source>
        <translation>回复不完整，因此未替换 {path}。请重新提问，或换一个文件名。</translation>
    </message>
    <message>
        <source>{path} is an input of this chat, so it was not replaced. Choose another file name.</source>
        <translation>{path} 是此对话的输入文件，因此未被替换。请换一个文件名。</translation>
    </message>
    <message>
        <source>The disk has no room for this model. Free {short} GB, or choose a smaller one.</source>
        <translation>磁盘空间不足以存放此模型。请腾出 {short} GB，或选择较小的模型。</translation>
    </message>
    <message>
        <source>Loading {name}</source>
        <translation>正在加载 {name}</translation>
    </message>
    <message>
        <source>Measuring how fast this computer reads</source>
        <translation>正在测量本机的阅读速度</translation>
    </message>
    <message>
        <source>The built-in model crashed, perhaps for lack of memory. Try again, or choose a smaller one.</source>
        <translation>内置模型崩溃了，可能是内存不足。请重试，或选择较小的模型。</translation>
    </message>
    <message>
        <source>{name} could not be loaded. It may be damaged, too large for this computer, or of a kind that is too new. {said}</source>
        <translation>无法加载 {name}。它可能已损坏、对本机来说太大，或类型太新。{said}</translation>
    </message>
    <message>
        <source>{path} cannot be opened: {strerror}. Choose the model again.</source>
        <translation>无法打开 {path}：{strerror}。请重新选择模型。</translation>
    </message>
    <message>
        <source>{name} is not a GGUF model. Choose another file, or download it again.</source>
        <translation>{name} 不是 GGUF 模型。请选择其他文件，或重新下载。</translation>
    </message>
    <message>
        <source>{busy} Trying again in {wait} s.</source>
        <translation>{busy} {wait} 秒后重试。</translation>
    </message>
    <message>
        <source>{refusal} Trying again without that.</source>
        <translation>{refusal} 正在去掉该项后重试。</translation>
    </message>
    <message>
        <source>Name the model to use. {authority} offers: {offered}.</source>
        <translation>请指定要使用的模型。{authority} 提供：{offered}。</translation>
    </message>
    <message>
        <source>That is not a server address. It should look like http://localhost:8080/v1.</source>
        <translation>这不是服务器地址。格式应类似 http://localhost:8080/v1。</translation>
    </message>
    <message>
        <source>The address holds a password or a query. Remove it, and give the key apart.</source>
        <translation>地址中含有密码或查询参数。请删去，并单独填写密钥。</translation>
    </message>
    <message>
        <source>Ollama</source>
        <translation>Ollama</translation>
    </message>
    <message>
        <source>LM Studio</source>
        <translation>LM Studio</translation>
    </message>
    <message>
        <source>Alibaba Model Studio (international)</source>
        <translation>阿里云百炼（国际）</translation>
    </message>
    <message>
        <source>Alibaba Model Studio (China)</source>
        <translation>阿里云百炼（中国）</translation>
    </message>
    <message>
        <source>Give the server&apos;s address, or the path of a .gguf file as the model.</source>
        <translation>请提供服务器地址，或以 .gguf 文件的路径作为模型。</translation>
    </message>
    <message>
        <source>It said: {detail}</source>
        <translation>对方回复：{detail}</translation>
    </message>
    <message>
        <source>{host}&apos;s content filter refused the question or a passage.{said}</source>
        <translation>{host} 的内容过滤拒绝了问题或某个段落。{said}</translation>
    </message>
    <message>
        <source>Your account at {host} has no credit left. Top it up, or change model.{said}</source>
        <translation>你在 {host} 的账户余额不足。请充值或更换模型。{said}</translation>
    </message>
    <message>
        <source>{host} did not accept the API key. Check the key and its region.{said}</source>
        <translation>{host} 不接受此 API 密钥。请检查密钥及其所属地域。{said}</translation>
    </message>
    <message>
        <source>{host} redirects elsewhere. Enter the server&apos;s final address.</source>
        <translation>{host} 重定向到了别处。请输入服务器的最终地址。</translation>
    </message>
    <message>
        <source>{host} refused the request.{said}</source>
        <translation>{host} 拒绝了请求。{said}</translation>
    </message>
    <message>
        <source>{host} does not have that model. Choose one from its list.{said}</source>
        <translation>{host} 没有该模型。请从其列表中选择。{said}</translation>
    </message>
    <message>
        <source>{host} has no model API at that address. It usually ends in /v1.{said}</source>
        <translation>{host} 的这个地址没有模型 API。地址通常以 /v1 结尾。{said}</translation>
    </message>
    <message>
        <source>{host} reported an error.{said}</source>
        <translation>{host} 报告了错误。{said}</translation>
    </message>
    <message>
        <source>The proxy would not connect to {host}. Check your system&apos;s proxy settings.</source>
        <translation>代理无法连接 {host}。请检查系统的代理设置。</translation>
    </message>
    <message>
        <source>No secure connection to {host} could be made. Check that the address should start with https, and that this computer trusts the server&apos;s certificate.</source>
        <translation>无法与 {host} 建立安全连接。请确认地址应以 https 开头，且本机信任该服务器的证书。</translation>
    </message>
    <message>
        <source>Could not reach {host}. Check that the server is running and the address is right.</source>
        <translation>无法连接 {host}。请确认服务器正在运行且地址正确。</translation>
    </message>
    <message>
        <source>{host} did not answer in time. Check that it is running, and try again.</source>
        <translation>{host} 未及时响应。请确认它正在运行，然后重试。</translation>
    </message>
    <message>
        <source>The connection to {host} broke before the reply was complete. Try again.</source>
        <translation>回复完成前，与 {host} 的连接中断了。请重试。</translation>
    </message>
    <message>
        <source>{overrides} cannot be used: {error}. Correct it, or delete it.</source>
        <translation>无法使用 {overrides}：{error}。请更正或删除它。</translation>
    </message>
    <message>
        <source>The reply reached the model&apos;s length limit and is incomplete. Retry, or ask for less at once.</source>
        <translation>回复达到了模型的长度上限，内容不完整。请重试，或一次少问一些。</translation>
    </message>
    <message>
        <source>The server&apos;s content filter stopped the reply. Reword the question.</source>
        <translation>服务器的内容过滤中止了回复。请换个问法。</translation>
    </message>
    <message>
        <source>{host} answered with something other than a model&apos;s reply, perhaps a sign-in page. Check the address and your network.</source>
        <translation>{host} 返回的不是模型的回复，可能是登录页面。请检查地址和网络。</translation>
    </message>
    <message>
        <source>The reply from {host} broke off before its end. Try again.</source>
        <translation>来自 {host} 的回复中途断开了。请重试。</translation>
    </message>
    <message>
        <source>{model} cannot see pictures, so it was given text alone.</source>
        <translation>{model} 无法看图，因此只收到了文字。</translation>
    </message>
    <message>
        <source>{model} always thinks: Thinking cannot be switched off for it.</source>
        <translation>{model} 总是会思考，无法为它关闭“思考”。</translation>
    </message>
    <message>
        <source>{model} thought although Thinking is off. Its server does not obey the switch.</source>
        <translation>“思考”已关闭，但 {model} 仍进行了思考。它的服务器不遵循此开关。</translation>
    </message>
    <message>
        <source>{model} cannot think, so Thinking has no effect on it.</source>
        <translation>{model} 不会思考，“思考”对它不起作用。</translation>
    </message>
    <message>
        <source>Thinking is on, but {model} answered without thinking.</source>
        <translation>“思考”已开启，但 {model} 未经思考就作答了。</translation>
    </message>
    <message>
        <source>{name} takes no thinking budget, so {model} thinks as long as it likes.</source>
        <translation>{name} 不支持思考预算，{model} 的思考长度不受限制。</translation>
    </message>
    <message>
        <source>The API key holds characters that no key has. Paste it again.</source>
        <translation>API 密钥中含有不应出现的字符。请重新粘贴。</translation>
    </message>
    <message>
        <source>{authority} sent a damaged reply. Try again.</source>
        <translation>{authority} 返回的回复已损坏。请重试。</translation>
    </message>
    <message>
        <source>The system&apos;s proxy address cannot be used. It should start with http:// or socks5://.</source>
        <translation>系统的代理地址无法使用。它应以 http:// 或 socks5:// 开头。</translation>
    </message>
    <message>
        <source>Building the sandbox, once: step {at} of {steps}</source>
        <translation>正在构建沙箱（仅此一次）：第 {at} 步，共 {steps} 步</translation>
    </message>
    <message>
        <source>Running Python</source>
        <translation>正在运行 Python</translation>
    </message>
    <message>
        <source>The sandbox did not start. {name} said: {said}</source>
        <translation>沙箱未能启动。{name} 提示：{said}</translation>
    </message>
    <message>
        <source>{name} cannot enforce all of the sandbox&apos;s limits here. It said: {said}</source>
        <translation>{name} 在此无法实施沙箱的全部限制。它提示：{said}</translation>
    </message>
    <message>
        <source>Install Docker Desktop from docker.com, or Podman from podman.io, and start it.</source>
        <translation>请从 docker.com 安装 Docker Desktop，或从 podman.io 安装 Podman，然后启动它。</translation>
    </message>
    <message>
        <source>Running code needs Docker or Podman, and neither is installed. {how_to_get}</source>
        <translation>运行代码需要 Docker 或 Podman，但两者都未安装。{how_to_get}</translation>
    </message>
    <message>
        <source>Docker refuses your account. Join the docker group, or set up rootless Docker.</source>
        <translation>Docker 拒绝了你的账户。请加入 docker 用户组，或设置 rootless Docker。</translation>
    </message>
    <message>
        <source>Running code needs {name}, which is installed but not running. Start it, and try again.</source>
        <translation>运行代码需要 {name}，它已安装但未运行。请启动后重试。</translation>
    </message>
    <message>
        <source>{command} could not be started: {strerror}.</source>
        <translation>无法启动 {command}：{strerror}。</translation>
    </message>
    <message>
        <source>It did not answer.</source>
        <translation>它没有响应。</translation>
    </message>
    <message>
        <source>The sandbox&apos;s image could not be built. It needs the internet and 2 GB of disk, once. {name} said: {last_lines}</source>
        <translation>无法构建沙箱镜像。首次构建需要联网和 2 GB 磁盘空间。{name} 提示：{last_lines}</translation>
    </message>
    <message>
        <source>{name} is no longer in this chat&apos;s folder. Ask for it to be made again.</source>
        <translation>{name} 已不在此对话的文件夹中。请让模型重新生成。</translation>
    </message>
    <message>
        <source>No SandboxFusion server ran the code ({failures}). Check them under Tools &gt; Code.</source>
        <translation>没有 SandboxFusion 服务器运行这段代码（{failures}）。请在“工具 &gt; 代码”中检查。</translation>
    </message>
    <message>
        <source>SandboxFusion is sent at most {largest_upload_mb} MB of files. Remove some from the chat.</source>
        <translation>最多向 SandboxFusion 发送 {largest_upload_mb} MB 的文件。请从对话中移除一些。</translation>
    </message>
    <message>
        <source>That assistant has been deleted. Choose another.</source>
        <translation>该助手已被删除。请另选一个。</translation>
    </message>
    <message>
        <source>There is no assistant named {name}. They are: {name2}.</source>
        <translation>没有名为 {name} 的助手。现有助手：{name2}。</translation>
    </message>
    <message>
        <source>There is an assistant named {name} already. Give another name.</source>
        <translation>已有名为 {name} 的助手。请换一个名称。</translation>
    </message>
    <message>
        <source>The chat history in {path} cannot be used. {reason}</source>
        <translation>无法使用 {path} 中的对话历史。{reason}</translation>
    </message>
    <message>
        <source>Another program is holding it. Close that program.</source>
        <translation>另一个程序正在占用它。请关闭该程序。</translation>
    </message>
    <message>
        <source>Check the disk, and any limit on your share of it.</source>
        <translation>请检查磁盘以及你的磁盘配额。</translation>
    </message>
    <message>
        <source>Another Quire is busy with {path}. Try again in a moment.</source>
        <translation>另一个 Quire 正在处理 {path}。请稍后重试。</translation>
    </message>
    <message>
        <source>{path} cannot be read. {reason}</source>
        <translation>无法读取 {path}。{reason}</translation>
    </message>
    <message>
        <source>{path} could not be saved. {reason}</source>
        <translation>无法保存 {path}。{reason}</translation>
    </message>
    <message>
        <source>{name} could not be read ({error}), and was kept as {aside}. Correct it and give it its name back, or go on without it.</source>
        <translation>无法读取 {name}（{error}），已将其保留为 {aside}。请改正后改回原名，或不使用它继续。</translation>
    </message>
    <message>
        <source>Quire could not work in {data}. {reason}</source>
        <translation>Quire 无法在 {data} 中工作。{reason}</translation>
    </message>
    <message>
        <source>An assistant needs a name.</source>
        <translation>助手需要一个名称。</translation>
    </message>
    <message>
        <source>a part that is damaged or missing</source>
        <translation>损坏或缺失的部分</translation>
    </message>
    <message>
        <source>Only the first {most_tables} tables can be queried.</source>
        <translation>只能查询前 {most_tables} 个表格。</translation>
    </message>
    <message>
        <source>It has a table with more than {most_columns} columns.</source>
        <translation>其中有一个表格超过 {most_columns} 列。</translation>
    </message>
    <message>
        <source>{name} has stopped, or does not answer. Start it again, and then try again.</source>
        <translation>{name} 已停止或没有响应。请重新启动后再试。</translation>
    </message>
    <message>
        <source>{name} went on and on in its notes, so they were cut off and may be incomplete.</source>
        <translation>{name} 的笔记写个不停，因此已被截断，可能不完整。</translation>
    </message>
    <message>
        <source>Some answers are missing for {failures}. {failures2}</source>
        <translation>{failures} 缺少部分答案。{failures2}</translation>
    </message>
    <message>
        <source>The limit of {amount} was reached, so the answer may be incomplete.</source>
        <translation>已达到 {amount}的上限，回答可能不完整。</translation>
    </message>
    <message>
        <source>Nothing was saved, because memory is switched off for {name}.</source>
        <translation>未保存任何内容，因为 {name} 的记忆已关闭。</translation>
    </message>
    <message>
        <source>Nothing was saved. Send one short line: “Remember that”, followed by your own words.</source>
        <translation>未保存任何内容。请只发一行短句：“请记住”，后面写你自己的话。</translation>
    </message>
    <message>
        <source>Nothing was saved. {error}</source>
        <translation>未保存任何内容。{error}</translation>
    </message>
    <message>
        <source>The model was not given the newest memories, as there is room for {memory_room} characters.</source>
        <translation>最新的记忆没有提供给模型，因为只能容纳 {memory_room} 个字符。</translation>
    </message>
    <message>
        <source>The model lacked the tools of {name}, which was removed or switched off.</source>
        <translation>模型没有 {name} 的工具，因为它已被移除或关闭。</translation>
    </message>
    <message>
        <source>The model has room for {amount} a question, so it has yet to see {unseen}.</source>
        <translation>每个问题模型只能看 {amount}，所以还没有看到 {unseen}。</translation>
    </message>
    <message>
        <source>{n} new picture(s)</source>
        <translation>{n} 张新图片</translation>
    </message>
    <message>
        <source>The model could not be shown {label}. {error}</source>
        <translation>无法向模型展示 {label}。{error}</translation>
    </message>
    <message>
        <source>The model copied a passage instead of answering, so its reply was stopped. Try again or, if you want the text itself, ask for a quotation.</source>
        <translation>模型没有回答，而是照抄段落，因此回复已停止。请重试；如果你要的就是这段文字，请要求引用原文。</translation>
    </message>
    <message>
        <source>The model opened no page and read no file, so nothing in this report could be checked.</source>
        <translation>模型没有打开任何网页，也没有阅读任何文件，因此无法核对这份报告。</translation>
    </message>
    <message>
        <source>The report names addresses that were not opened: {unopened}.</source>
        <translation>报告提到了未曾打开的网址：{unopened}。</translation>
    </message>
    <message>
        <source>The model wrote no search terms, so only the question&apos;s own words were searched for.</source>
        <translation>模型没有写出搜索词，因此只搜索了问题本身的词语。</translation>
    </message>
    <message>
        <source>unchecked: it comes from text that you pasted</source>
        <translation>未核对：来自你粘贴的文字</translation>
    </message>
    <message>
        <source>out of date: the file has been edited or removed since</source>
        <translation>已过时：文件此后已被修改或移除</translation>
    </message>
    <message>
        <source>No file in this chat is called {unknown}.</source>
        <translation>此对话中没有名为 {unknown} 的文件。</translation>
    </message>
    <message>
        <source>The model repeated a tool call from the text that it was given. The call is shown as text and was not run.</source>
        <translation>模型复述了所给文本中的工具调用。该调用以文本显示，未被执行。</translation>
    </message>
    <message>
        <source>The connection broke. Trying again.</source>
        <translation>连接已中断，正在重试。</translation>
    </message>
    <message>
        <source>{host} did not say how large the model&apos;s window is.</source>
        <translation>{host} 没有说明模型的窗口有多大。</translation>
    </message>
    <message>
        <source>The server sent a reply that Quire cannot read. Try again.</source>
        <translation>服务器发来的回复 Quire 无法读取。请重试。</translation>
    </message>
    <message>
        <source>No whole answer came from {address}. The code may or may not have run there, and was not sent again. Check the connection.</source>
        <translation>没有收到 {address} 的完整答复。代码可能已在那里运行，也可能没有，且没有再次发送。请检查网络连接。</translation>
    </message>
    <message>
        <source>Instructions can have {longest_instructions} characters. Attach the rest as a file.</source>
        <translation>指令最多 {longest_instructions} 个字符。其余内容请作为文件添加。</translation>
    </message>
    <message>
        <source>This assistant always follows the settings. Duplicate it to make your own.</source>
        <translation>此助手始终跟随设置。复制一份即可自定义。</translation>
    </message>
    <message>
        <source>A memory needs some words.</source>
        <translation>记忆不能为空。</translation>
    </message>
    <message>
        <source>A memory can have {longest_memory} characters. Say it more briefly.</source>
        <translation>一条记忆最多 {longest_memory} 个字符。请写得简短些。</translation>
    </message>
    <message>
        <source>Memory is full at {memory_room} characters. Switch some memories off, or delete them.</source>
        <translation>记忆已达 {memory_room} 个字符的上限。请关闭或删除一些。</translation>
    </message>
    <message>
        <source>That chat has been deleted.</source>
        <translation>该对话已被删除。</translation>
    </message>
    <message>
        <source>The chat was deleted, but may remain in {paths}. Delete that copy yourself. {reason}</source>
        <translation>对话已删除，但可能仍留在 {paths} 中。请自行删除该副本。{reason}</translation>
    </message>
    <message>
        <source>This computer has no keyring that Quire can use, so the key lasts until you quit. To keep it, unlock or install one, or set the environment variable {key_variable}.</source>
        <translation>本机没有 Quire 可用的密钥环，密钥只保留到退出为止。如需保存，请解锁或安装密钥环，或设置环境变量 {key_variable}。</translation>
    </message>
    <message>
        <source>Quire</source>
        <translation>Quire</translation>
    </message>
    <message>
        <source>Deleted assistant</source>
        <translation>已删除的助手</translation>
    </message>
    <message>
        <source>This chat uses {model}, which is no longer set up, so nothing was sent. Choose another model for this chat, or set that one up again.</source>
        <translation>此对话使用的 {model} 已不在设置中，因此没有发送任何内容。请为此对话另选模型，或重新设置该模型。</translation>
    </message>
    <message>
        <source>This chat has a file with a password, so thinking, tool calls, notices and unfinished replies were not saved.</source>
        <translation>此对话含有带密码的文件，因此思考过程、工具调用、提示和未完成的回复均未保存。</translation>
    </message>
    <message>
        <source>The reply failed. The reason was not saved, because this chat has a file with a password.</source>
        <translation>回复失败。由于此对话含有带密码的文件，失败原因未保存。</translation>
    </message>
    <message>
        <source>There is no tool named {tool}. The tools are: {registry}.</source>
        <translation>没有名为 {tool} 的工具。现有工具：{registry}。</translation>
    </message>
    <message>
        <source>Code can use the network, and so could send your files out.</source>
        <translation>代码可以联网，因此可能把你的文件发送出去。</translation>
    </message>
    <message>
        <source>The code printed {whole} characters, and the model saw the first {count}.</source>
        <translation>代码输出了 {whole} 个字符，模型看到了前 {count} 个。</translation>
    </message>
    <message>
        <source>{label} is too long to be given whole, so this is {share} of it.{missing}</source>
        <translation>{label} 太长，无法完整提供，这里是其中的 {share}。{missing}</translation>
    </message>
    <message>
        <source>These parts could not be read: {places}. {reason} Ask again to have only those read.</source>
        <translation>以下部分无法阅读：{places}。{reason}再问一次，将只阅读这些部分。</translation>
    </message>
    <message>
        <source>{len} of the {amount} were read earlier.</source>
        <translation>{amount}中已有 {len} 个先前读过。</translation>
    </message>
    <message>
        <source>{n} part(s)</source>
        <translation>{n} 个部分</translation>
    </message>
    <message>
        <source>Reading every page takes about {tokens} tokens, in {amount}.{done}</source>
        <translation>逐页阅读约需 {tokens} token，共 {amount}。{done}</translation>
    </message>
    <message>
        <source>{n} request(s)</source>
        <translation>{n} 次请求</translation>
    </message>
    <message>
        <source>Reading every page: {done} of {amount} done</source>
        <translation>正在逐页阅读：已完成 {done}，共 {amount}</translation>
    </message>
    <message>
        <source>{done} of {amount} were read. Asking again goes on from there.</source>
        <translation>已阅读 {done}，共 {amount}。再问一次会从那里继续。</translation>
    </message>
    <message>
        <source>Merging {size} tokens of notes</source>
        <translation>正在合并 {size} token 的笔记</translation>
    </message>
    <message>
        <source>The last {len} of them still had to be left out.</source>
        <translation>其中最后 {len} 仍被略去。</translation>
    </message>
    <message>
        <source>The notes were too long for the model, so they were condensed and may have lost detail.{cut}</source>
        <translation>笔记对模型来说太长，因此已被精简，可能丢失了细节。{cut}</translation>
    </message>
    <message>
        <source>the first {count} of {count2} characters</source>
        <translation>{count2} 个字符中的前 {count} 个</translation>
    </message>
    <message>
        <source>The result of {name} was too long: the model saw {share}.</source>
        <translation>{name} 的结果太长：模型看到了{share}。</translation>
    </message>
    <message>
        <source>{path} cannot be read: {strerror}.</source>
        <translation>无法读取 {path}：{strerror}。</translation>
    </message>
    <message>
        <source>{path} cannot be read. Save it as UTF-8.</source>
        <translation>无法读取 {path}。请保存为 UTF-8。</translation>
    </message>
    <message>
        <source>{path} cannot be used. {error}</source>
        <translation>无法使用 {path}。{error}</translation>
    </message>
    <message>
        <source>Each server needs a name.</source>
        <translation>每个服务器都需要名称。</translation>
    </message>
    <message>
        <source>The server “{name}” is not set up correctly: {error}.</source>
        <translation>服务器“{name}”的设置有误：{error}。</translation>
    </message>
    <message>
        <source>It needs the environment variable {name}, which is not set.</source>
        <translation>它需要环境变量 {name}，但该变量未设置。</translation>
    </message>
    <message>
        <source>Its environment file, {env_file}, cannot be read.</source>
        <translation>无法读取它的环境文件 {env_file}。</translation>
    </message>
    <message>
        <source>It is longer than {longest} characters. Give only the part that lists the servers.</source>
        <translation>内容超过 {longest} 个字符。请只提供列出服务器的部分。</translation>
    </message>
    <message>
        <source>It is not valid JSON: {error}.</source>
        <translation>不是有效的 JSON：{error}。</translation>
    </message>
    <message>
        <source>It had ended the session. Quire is reconnecting, so try again.</source>
        <translation>它已结束会话。Quire 正在重新连接，请重试。</translation>
    </message>
    <message>
        <source>It stopped.</source>
        <translation>它已停止。</translation>
    </message>
    <message>
        <source>It did not answer in time. If it is only slow, give it a longer &quot;timeout&quot;.</source>
        <translation>它未及时响应。如果只是较慢，请调大 &quot;timeout&quot;。</translation>
    </message>
    <message>
        <source>It lets in only registered clients. Register one with {issuer}, and add it under &quot;oauth&quot;.</source>
        <translation>它只接受已注册的客户端。请在 {issuer} 注册，并填入 &quot;oauth&quot;。</translation>
    </message>
    <message>
        <source>Signing in failed: {error}.</source>
        <translation>登录失败：{error}。</translation>
    </message>
    <message>
        <source>It refused access (HTTP {status}). Check its key.</source>
        <translation>它拒绝了访问（HTTP {status}）。请检查密钥。</translation>
    </message>
    <message>
        <source>Its address or a header holds a character that cannot be sent.</source>
        <translation>它的地址或请求头含有无法发送的字符。</translation>
    </message>
    <message>
        <source>It cannot be reached ({error}). Check its address, and that it is running.</source>
        <translation>无法连接（{error}）。请检查地址，并确认它正在运行。</translation>
    </message>
    <message>
        <source>It answered HTTP {status}. Check its address.</source>
        <translation>它返回了 HTTP {status}。请检查地址。</translation>
    </message>
    <message>
        <source>Its answer was cut off or damaged.</source>
        <translation>它的答复被截断或已损坏。</translation>
    </message>
    <message>
        <source>It answered with an error: {error}</source>
        <translation>它返回了错误：{error}</translation>
    </message>
    <message>
        <source>Its answer does not follow the protocol.</source>
        <translation>它的响应不符合协议。</translation>
    </message>
    <message>
        <source>{title} is needed.</source>
        <translation>请填写{title}。</translation>
    </message>
    <message>
        <source>{title} should be a number.</source>
        <translation>{title}应为数字。</translation>
    </message>
    <message>
        <source>The model lacked the tools of your MCP servers. If your keyring asks to be unlocked, do that.</source>
        <translation>模型没有你的 MCP 服务器的工具。如果密钥环要求解锁，请先解锁。</translation>
    </message>
    <message>
        <source>There is already a server named {taken}. Rename this one, or remove that one.</source>
        <translation>已有名为 {taken} 的服务器。请重命名这个，或移除那个。</translation>
    </message>
    <message>
        <source>Your MCP servers could not be saved to {path}: {strerror}.</source>
        <translation>无法将 MCP 服务器保存到 {path}：{strerror}。</translation>
    </message>
    <message>
        <source>The connection was lost. Reconnecting.</source>
        <translation>连接已断开。正在重新连接。</translation>
    </message>
    <message>
        <source>It is not connected. {problem}</source>
        <translation>尚未连接。{problem}</translation>
    </message>
    <message>
        <source>It keeps stopping.</source>
        <translation>它反复停止。</translation>
    </message>
    <message>
        <source>It said: {telling}</source>
        <translation>对方回复：{telling}</translation>
    </message>
    <message>
        <source>Waiting for MCP servers to start</source>
        <translation>正在等待 MCP 服务器启动</translation>
    </message>
    <message>
        <source>The model lacked the tools of {name}, which has not finished starting.</source>
        <translation>模型没有 {name} 的工具，因为它还没有启动完毕。</translation>
    </message>
    <message>
        <source>The model lacked the tools of {name}. {problem}</source>
        <translation>模型没有 {name} 的工具。{problem}</translation>
    </message>
    <message>
        <source>Sign in to {host} in your browser.</source>
        <translation>请在浏览器中登录 {host}。</translation>
    </message>
    <message>
        <source>If you registered its client with {issuer}, add that under &quot;oauth&quot; as &quot;issuer&quot;.</source>
        <translation>如果客户端是在 {issuer} 注册的，请把它作为 &quot;issuer&quot; 填入 &quot;oauth&quot;。</translation>
    </message>
    <message>
        <source>This computer has no keyring that Quire can use, so secrets and sign-ins last until you quit. To keep them, unlock or install one.</source>
        <translation>本机没有 Quire 可用的密钥环，机密和登录状态只保留到退出为止。如需保存，请解锁或安装密钥环。</translation>
    </message>
    <message>
        <source>The connection broke.</source>
        <translation>连接已中断。</translation>
    </message>
    <message>
        <source>It keeps printing text that is not MCP. Check its command.</source>
        <translation>它不断输出非 MCP 的文本。请检查命令。</translation>
    </message>
    <message>
        <source>Its folder, {folder}, does not exist.</source>
        <translation>它的文件夹 {folder} 不存在。</translation>
    </message>
    <message>
        <source>{name} was not found. Install {comes_with}, or give its full path.</source>
        <translation>找不到 {name}。请安装 {comes_with}，或提供完整路径。</translation>
    </message>
    <message>
        <source>That takes a model. Set one up.</source>
        <translation>这需要模型。请先设置。</translation>
    </message>
    <message>
        <source>In your tools folder, {problem}</source>
        <translation>在你的工具文件夹中，{problem}</translation>
    </message>
    <message>
        <source>There is no tool named {name}, so it was left out. Its file belongs in {folder}.</source>
        <translation>没有名为 {name} 的工具，因此已略过。它的文件应放在 {folder}。</translation>
    </message>
    <message>
        <source>It has not finished loading. Move slow work into the tool&apos;s call().</source>
        <translation>它尚未加载完成。请把耗时的工作移到工具的 call() 中。</translation>
    </message>
    <message>
        <source>{owner} has a tool named {name} already. Rename it.</source>
        <translation>{owner} 已有名为 {name} 的工具。请重命名。</translation>
    </message>
    <message>
        <source>It cannot be read: {strerror}.</source>
        <translation>无法读取：{strerror}。</translation>
    </message>
    <message>
        <source>It has no class with @register_tool.</source>
        <translation>其中没有带 @register_tool 的类。</translation>
    </message>
    <message>
        <source>The model had room for {sent} of the {sent2} pictures from {tool}.</source>
        <translation>{tool} 返回的 {sent2} 张图片中，模型只能看 {sent} 张。</translation>
    </message>
    <message>
        <source>The model has asked for pictures already for this question, and each try may be billed.</source>
        <translation>模型已为此问题请求过图片，每次尝试都可能计费。</translation>
    </message>
    <message>
        <source>No picture came. {error}</source>
        <translation>没有收到图片。{error}</translation>
    </message>
    <message>
        <source>In your skills folder, {problem}</source>
        <translation>在你的技能文件夹中，{problem}</translation>
    </message>
    <message>
        <source>This chat holds private material, and the text below would go to {provider}.</source>
        <translation>此对话含有私密材料，下面的文字将发送给 {provider}。</translation>
    </message>
    <message>
        <source>The model wrote this address itself, so it could carry this chat&apos;s private text to {site}. Allowing it for the chat, or always, covers only that site.</source>
        <translation>此地址由模型自行写出，可能把对话中的私密文字带到 {site}。在此对话中允许或始终允许，都只适用于该网站。</translation>
    </message>
    <message>
        <source>Pages were not summarised, so the model got their best passages. {error}</source>
        <translation>网页没有被总结，因此模型得到的是其中最相关的段落。{error}</translation>
    </message>
    <message>
        <source>No text could be read in it.</source>
        <translation>未能从中读出文字。</translation>
    </message>
    <message>
        <source>Writing the backup</source>
        <translation>正在写入备份</translation>
    </message>
    <message>
        <source>Restoring this backup needs {needed} GB free. Make room first.</source>
        <translation>恢复此备份需要 {needed} GB 可用空间。请先腾出空间。</translation>
    </message>
    <message>
        <source>Unpacking the backup</source>
        <translation>正在解压备份</translation>
    </message>
    <message>
        <source>Files that could not be read</source>
        <translation>无法读取的文件</translation>
    </message>
    <message>
        <source>That is not a Quire backup. For an export from ChatGPT or Claude, use Import chats.</source>
        <translation>这不是 Quire 的备份。如果是 ChatGPT 或 Claude 的导出文件，请使用“导入对话”。</translation>
    </message>
    <message>
        <source>it should not hold {name}</source>
        <translation>其中不应包含 {name}</translation>
    </message>
    <message>
        <source>it was packed again by another program</source>
        <translation>它被其他程序重新打包过</translation>
    </message>
    <message>
        <source>{name} is too large or misplaced</source>
        <translation>{name} 过大或位置不对</translation>
    </message>
    <message>
        <source>A backup can hold {most_files} files and {most_bytes} GB, and this is more.</source>
        <translation>备份最多容纳 {most_files} 个文件和 {most_bytes} GB，此次已超出。</translation>
    </message>
    <message>
        <source>Copying your chats</source>
        <translation>正在复制对话</translation>
    </message>
    <message>
        <source>Replies that were still being written, and their questions</source>
        <translation>仍在生成的回复及其问题</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>资料库</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 服务器</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Memories</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Copies of attached files</source>
        <translation>附件副本</translation>
    </message>
    <message>
        <source>Files that tools made</source>
        <translation>工具生成的文件</translation>
    </message>
    <message>
        <source>Files of your own tools and skills</source>
        <translation>自定义工具和技能的文件</translation>
    </message>
    <message>
        <source>Chats</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Files with a name or place that cannot be restored</source>
        <translation>名称或位置无法恢复的文件</translation>
    </message>
    <message>
        <source>Hidden files and key files among your tools and skills</source>
        <translation>工具和技能中的隐藏文件与密钥文件</translation>
    </message>
    <message>
        <source>Links, which were not followed</source>
        <translation>未跟随的链接</translation>
    </message>
    <message>
        <source>Attached files</source>
        <translation>附件</translation>
    </message>
    <message>
        <source>Pictures and recordings</source>
        <translation>图片和录音</translation>
    </message>
    <message>
        <source>Uses of tools, such as searches and code</source>
        <translation>工具调用，如搜索和代码</translation>
    </message>
    <message>
        <source>Other kinds of content</source>
        <translation>其他类型的内容</translation>
    </message>
    <message>
        <source>Not imported: {omitted}.</source>
        <translation>未导入：{omitted}。</translation>
    </message>
    <message>
        <source>The export has no reply in words here.</source>
        <translation>导出文件在此处没有文字回复。</translation>
    </message>
    <message>
        <source>{name} has no conversations.json. If it holds other ZIP files, unpack it and choose those.</source>
        <translation>{name} 中没有 conversations.json。如果其中还有 ZIP 文件，请解压后选择它们。</translation>
    </message>
    <message>
        <source>{name} is packed in an unusual way. Unpack it, and choose the JSON files.</source>
        <translation>{name} 的压缩方式不常见。请解压后选择 JSON 文件。</translation>
    </message>
    <message>
        <source>{name} is damaged, or is not an export from ChatGPT or Claude, so nothing was imported. Choose the ZIP as you downloaded it, or its conversations.json.</source>
        <translation>{name} 已损坏，或不是 ChatGPT、Claude 的导出文件，因此未导入任何内容。请选择下载的原始 ZIP，或其中的 conversations.json。</translation>
    </message>
    <message>
        <source>{name} holds more than {most_bytes} GB of text. Import it in parts.</source>
        <translation>{name} 中的文本超过 {most_bytes} GB。请分批导入。</translation>
    </message>
    <message>
        <source>Reading the export</source>
        <translation>正在读取导出文件</translation>
    </message>
    <message>
        <source>{name} has no conversation that Quire can read, so nothing was imported. Choose an export from ChatGPT or Claude.</source>
        <translation>{name} 中没有 Quire 能读取的对话，因此未导入任何内容。请选择 ChatGPT 或 Claude 的导出文件。</translation>
    </message>
    <message>
        <source>Conversations that could not be read</source>
        <translation>无法读取的对话</translation>
    </message>
    <message>
        <source>Empty conversations</source>
        <translation>空对话</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Adding chats</source>
        <translation>正在添加对话</translation>
    </message>
    <message>
        <source>Making the chats searchable</source>
        <translation>正在为对话建立索引</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>无标题</translation>
    </message>
    <message>
        <source>Chats that gained messages or files</source>
        <translation>新增了消息或文件的对话</translation>
    </message>
    <message>
        <source>Chats that you have already</source>
        <translation>已有的对话</translation>
    </message>
    <message>
        <source>Servers that would be sent your text</source>
        <translation>会收到你的文字的服务器</translation>
    </message>
    <message>
        <source>Own tools, which run as programs</source>
        <translation>自定义工具（作为程序运行）</translation>
    </message>
    <message>
        <source>Tools that are switched on</source>
        <translation>已开启的工具</translation>
    </message>
    <message>
        <source>Folders that libraries read</source>
        <translation>资料库读取的文件夹</translation>
    </message>
    <message>
        <source>Skills</source>
        <translation>技能</translation>
    </message>
    <message>
        <source>Descriptions of servers and models</source>
        <translation>服务器和模型的描述</translation>
    </message>
    <message>
        <source>Other settings</source>
        <translation>其他设置</translation>
    </message>
    <message>
        <source>Adding the set-up</source>
        <translation>正在添加配置</translation>
    </message>
    <message>
        <source>Checking the backup</source>
        <translation>正在检查备份</translation>
    </message>
    <message>
        <source>Copies of attached files that had been altered</source>
        <translation>被改动过的附件副本</translation>
    </message>
    <message>
        <source>Files that tools made, whose names are taken</source>
        <translation>工具生成的重名文件</translation>
    </message>
    <message>
        <source>Parts of the set-up that you have already</source>
        <translation>已有的配置</translation>
    </message>
    <message>
        <source>MCP servers, whose file cannot be read</source>
        <translation>MCP 服务器（文件无法读取）</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Settings that you have chosen otherwise</source>
        <translation>你已另行选择的设置</translation>
    </message>
    <message>
        <source>Model servers, without their keys</source>
        <translation>模型服务器（不含密钥）</translation>
    </message>
    <message>
        <source>MCP servers, which wait for your approval</source>
        <translation>MCP 服务器（等待你批准）</translation>
    </message>
    <message>
        <source>The backup was made before all of its files were listed. Attach it again.</source>
        <translation>备份时，其中的文件尚未全部列出。请重新添加。</translation>
    </message>
    <message>
        <source>Only http and https addresses can be opened, and not {scheme}.</source>
        <translation>只能打开 http 和 https 地址，不能打开 {scheme}。</translation>
    </message>
    <message>
        <source>{quoted} is not a web address. It should look like https://example.com/page.</source>
        <translation>{quoted} 不是网址。格式应类似 https://example.com/page。</translation>
    </message>
    <message>
        <source>Check the connection, or try later.</source>
        <translation>请检查网络连接，或稍后再试。</translation>
    </message>
    <message>
        <source>The key holds characters that no key has. Paste it again.</source>
        <translation>密钥中含有不应出现的字符。请重新粘贴。</translation>
    </message>
    <message>
        <source>{host} has no such page (HTTP {status_code}).</source>
        <translation>{host} 上没有这个页面（HTTP {status_code}）。</translation>
    </message>
    <message>
        <source>The certificate of {host} cannot be trusted.</source>
        <translation>{host} 的证书不可信。</translation>
    </message>
    <message>
        <source>It is larger than {most_bytes} MB. Download it yourself, and attach the file.</source>
        <translation>它大于 {most_bytes} MB。请自行下载后添加文件。</translation>
    </message>
    <message>
        <source>The system&apos;s proxy cannot be used. It should start with http:// or socks5://.</source>
        <translation>系统的代理无法使用。它应以 http:// 或 socks5:// 开头。</translation>
    </message>
    <message>
        <source>No site named {host} was found. Check the address and the connection.</source>
        <translation>找不到网站 {host}。请检查地址和网络连接。</translation>
    </message>
    <message>
        <source>A VPN hides where {host} leads, so only its https:// address can be opened.</source>
        <translation>VPN 隐藏了 {host} 的实际去向，因此只能打开它的 https:// 地址。</translation>
    </message>
    <message>
        <source>{host} is on this computer or a private network. Such an address is opened only as the user typed it.</source>
        <translation>{host} 位于本机或内网。这类地址只有由用户亲自输入时才会打开。</translation>
    </message>
    <message>
        <source>{host} sent no picture. Check that {model} makes pictures.</source>
        <translation>{host} 没有返回图片。请确认 {model} 能生成图片。</translation>
    </message>
    <message>
        <source>{host} did not finish the picture in time.</source>
        <translation>{host} 未能及时生成图片。</translation>
    </message>
    <message>
        <source>{host} sent a reply that Quire cannot read. Check its address.</source>
        <translation>Quire 无法读取 {host} 的响应。请检查地址。</translation>
    </message>
    <message>
        <source>The picture was made, but could not be downloaded. {error}{where}</source>
        <translation>图片已生成，但无法下载。{error}{where}</translation>
    </message>
    <message>
        <source>Jina Reader is not allowed to read that site.</source>
        <translation>Jina Reader 无权读取该网站。</translation>
    </message>
    <message>
        <source>Jina Reader could not get it: {value}</source>
        <translation>Jina Reader 未能获取：{value}</translation>
    </message>
    <message>
        <source>Jina Reader found no text there.</source>
        <translation>Jina Reader 没有在那里找到文字。</translation>
    </message>
    <message>
        <source>The page is larger than {largest_html} MB. Save it, and attach the file.</source>
        <translation>页面大于 {largest_html} MB。请保存后添加文件。</translation>
    </message>
    <message>
        <source>The page has no text. If scripts draw it, Jina Reader can help: see Tools &gt; Web.</source>
        <translation>页面没有文字。如果它由脚本绘制，可试试 Jina Reader：见“工具 &gt; 联网”。</translation>
    </message>
    <message>
        <source>It is not a page or a document, but {one_line}.</source>
        <translation>它不是网页或文档，而是 {one_line}。</translation>
    </message>
    <message>
        <source>something else</source>
        <translation>其他内容</translation>
    </message>
    <message>
        <source>Crossref sent a reply that Quire cannot read.</source>
        <translation>Quire 无法读取 Crossref 的响应。</translation>
    </message>
    <message>
        <source>arXiv could not answer that query.</source>
        <translation>arXiv 无法处理该查询。</translation>
    </message>
    <message>
        <source>SearXNG does not give JSON. Its owner should add json to search.formats in settings.yml.</source>
        <translation>SearXNG 不提供 JSON。其管理员应在 settings.yml 的 search.formats 中加入 json。</translation>
    </message>
    <message>
        <source>The engines behind SearXNG did not answer: {reasons}.</source>
        <translation>SearXNG 背后的搜索引擎没有响应：{reasons}。</translation>
    </message>
    <message>
        <source>DuckDuckGo sent a page that Quire cannot read. Set up Serper or SearXNG.</source>
        <translation>Quire 无法读取 DuckDuckGo 返回的页面。请设置 Serper 或 SearXNG。</translation>
    </message>
    <message>
        <source>{service} has no credit left. Top it up, or remove its key.</source>
        <translation>{service} 的余额已用完。请充值，或移除其密钥。</translation>
    </message>
    <message>
        <source>{service} has hit its rate limit. Wait a little, and try again.</source>
        <translation>{service} 已达到频率上限。请稍后重试。</translation>
    </message>
    <message>
        <source>{service} refused the request (HTTP {status}). If it has a key, check that.</source>
        <translation>{service} 拒绝了请求（HTTP {status}）。如有密钥，请检查。</translation>
    </message>
    <message>
        <source>{service} answered HTTP {status}.</source>
        <translation>{service} 返回了 HTTP {status}。</translation>
    </message>
    <message>
        <source>{service} sent a reply that Quire cannot read.</source>
        <translation>Quire 无法读取 {service} 的响应。</translation>
    </message>
    <message>
        <source>{n} page(s)</source>
        <translation>{n} 页</translation>
    </message>
    <message>
        <source>{n} slide(s)</source>
        <translation>{n} 张幻灯片</translation>
    </message>
    <message>
        <source>{n} section(s)</source>
        <translation>{n} 节</translation>
    </message>
    <message>
        <source>page {ranges}</source>
        <translation>第 {ranges} 页</translation>
    </message>
    <message>
        <source>pages {ranges}</source>
        <translation>第 {ranges} 页</translation>
    </message>
    <message>
        <source>{n} step(s)</source>
        <translation>{n} 步</translation>
    </message>
    <message>
        <source>{n} of {amount}</source>
        <translation>{n}/{amount}</translation>
    </message>
    <message>
        <source>{n} page(s) opened</source>
        <translation>已打开 {n} 个页面</translation>
    </message>
    <message>
        <source>{n} tokens</source>
        <translation>{n} token</translation>
    </message>
    <message>
        <source>{n} of {limit} tokens</source>
        <translation>{n}/{limit} token</translation>
    </message>
    <message>
        <source>{host} is limiting requests.{said}</source>
        <translation>{host} 正在限制请求。{said}</translation>
    </message>
    <message>
        <source>{host} is having trouble (HTTP {status}).{said}</source>
        <translation>{host} 出现故障（HTTP {status}）。{said}</translation>
    </message>
    <message>
        <source>{host} did not answer in time.</source>
        <translation>{host} 未及时响应。</translation>
    </message>
    <message>
        <source>{host} redirects without end.</source>
        <translation>{host} 不停地重定向。</translation>
    </message>
    <message>
        <source>{host} could not be reached.</source>
        <translation>无法连接 {host}。</translation>
    </message>
    <message>
        <source>{host} sent a broken reply.</source>
        <translation>{host} 返回的响应已损坏。</translation>
    </message>
    <message>
        <source>{host} answered HTTP {status}</source>
        <translation>{host} 返回了 HTTP {status}</translation>
    </message>
    <message>
        <source>{host} broke off before the end of its reply.</source>
        <translation>{host} 的回复在结束前中断了。</translation>
    </message>
    <message>
        <source>The library {name} was not searched: {folder} cannot be found.</source>
        <translation>未搜索资料库 {name}：找不到 {folder}。</translation>
    </message>
    <message>
        <source>The library {name} was not searched. {problem}</source>
        <translation>未搜索资料库 {name}。{problem}</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) still being read: {files}.</source>
        <translation>{name} 有 {n} 个文件仍在读取：{files}。</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) that could not be read: {files}.</source>
        <translation>{name} 有 {n} 个文件无法读取：{files}。</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) read only in part: {files}.</source>
        <translation>{name} 有 {n} 个文件只读取了一部分：{files}。</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) left out: {files}.</source>
        <translation>{name} 有 {n} 个文件被略过：{files}。</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) left out as passwords or keys: {files}.</source>
        <translation>{name} 有 {n} 个文件因含密码或密钥被略过：{files}。</translation>
    </message>
    <message>
        <source>{n} question(s)</source>
        <translation>{n} 个问题</translation>
    </message>
    <message>
        <source>Left out: {page_list}.</source>
        <translation>已略去：{page_list}。</translation>
    </message>
    <message>
        <source>{n} s</source>
        <translation>{n} 秒</translation>
    </message>
    <message>
        <source>{n} min</source>
        <translation>{n} 分钟</translation>
    </message>
    <message>
        <source>{n} s of {amount}</source>
        <translation>{n} 秒/{amount}</translation>
    </message>
    <message>
        <source>{n} min of {amount}</source>
        <translation>{n} 分钟/{amount}</translation>
    </message>
    <message>
        <source>Quickest. For finding facts on a modest laptop.</source>
        <translation>最快。适合在普通笔记本上查找事实。</translation>
    </message>
    <message>
        <source>The balance of speed and care for most computers.</source>
        <translation>兼顾速度与质量，适合大多数电脑。</translation>
    </message>
    <message>
        <source>Better with tables and reasoning. Slow without a GPU.</source>
        <translation>更擅长表格和推理。没有 GPU 时较慢。</translation>
    </message>
    <message>
        <source>The strongest, and quick for its size.</source>
        <translation>能力最强，以其体量而言也很快。</translation>
    </message>
</context>
</TS>
