<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="vi">
<context>
    <name></name>
    <message>
        <source>Export as PDF…</source>
        <translation>Xuất thành PDF…</translation>
    </message>
    <message>
        <source>Export as Word…</source>
        <translation>Xuất thành Word…</translation>
    </message>
    <message>
        <source>Export as Markdown…</source>
        <translation>Xuất thành Markdown…</translation>
    </message>
    <message>
        <source>Export as JSON…</source>
        <translation>Xuất thành JSON…</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>Không giới hạn</translation>
    </message>
    <message>
        <source>1,024 tokens</source>
        <translation>1.024 token</translation>
    </message>
    <message>
        <source>4,096 tokens</source>
        <translation>4.096 token</translation>
    </message>
    <message>
        <source>16,384 tokens</source>
        <translation>16.384 token</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Tệp</translation>
    </message>
    <message>
        <source>&amp;Chat</source>
        <translation>T&amp;rò chuyện</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>&amp;Mô hình</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>&amp;Công cụ</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Xem</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>Đi tớ&amp;i</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>Trò chuyện mới</translation>
    </message>
    <message>
        <source>Quick ask</source>
        <translation>Hỏi nhanh</translation>
    </message>
    <message>
        <source>Attach files…</source>
        <translation>Đính kèm tệp…</translation>
    </message>
    <message>
        <source>Attach a folder…</source>
        <translation>Đính kèm thư mục…</translation>
    </message>
    <message>
        <source>Libraries…</source>
        <translation>Thư viện…</translation>
    </message>
    <message>
        <source>Try the sample document</source>
        <translation>Thử tài liệu mẫu</translation>
    </message>
    <message>
        <source>Import chats from ChatGPT or Claude…</source>
        <translation>Nhập cuộc trò chuyện từ ChatGPT hoặc Claude…</translation>
    </message>
    <message>
        <source>Back up…</source>
        <translation>Sao lưu…</translation>
    </message>
    <message>
        <source>Restore a backup…</source>
        <translation>Khôi phục bản sao lưu…</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>Cài đặt…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Thoát</translation>
    </message>
    <message>
        <source>Thinking</source>
        <translation>Suy nghĩ</translation>
    </message>
    <message>
        <source>Thinking budget</source>
        <translation>Hạn mức suy nghĩ</translation>
    </message>
    <message>
        <source>Use the web</source>
        <translation>Dùng web</translation>
    </message>
    <message>
        <source>Read every page</source>
        <translation>Đọc mọi trang</translation>
    </message>
    <message>
        <source>Compare across files…</source>
        <translation>So sánh giữa các tệp…</translation>
    </message>
    <message>
        <source>Research</source>
        <translation>Nghiên cứu</translation>
    </message>
    <message>
        <source>Research budget…</source>
        <translation>Hạn mức nghiên cứu…</translation>
    </message>
    <message>
        <source>Resume research</source>
        <translation>Tiếp tục nghiên cứu</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Dừng</translation>
    </message>
    <message>
        <source>Answer again</source>
        <translation>Trả lời lại</translation>
    </message>
    <message>
        <source>Edit the last question</source>
        <translation>Sửa câu hỏi cuối</translation>
    </message>
    <message>
        <source>Find in this chat</source>
        <translation>Tìm trong cuộc trò chuyện này</translation>
    </message>
    <message>
        <source>Search all chats</source>
        <translation>Tìm trong mọi cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>Đổi tên</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>Ghim</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Xuất</translation>
    </message>
    <message>
        <source>Delete chat</source>
        <translation>Xóa cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Set up a model…</source>
        <translation>Thiết lập mô hình…</translation>
    </message>
    <message>
        <source>Assistants…</source>
        <translation>Trợ lý…</translation>
    </message>
    <message>
        <source>Memory…</source>
        <translation>Ghi nhớ…</translation>
    </message>
    <message>
        <source>Switch model…</source>
        <translation>Đổi mô hình…</translation>
    </message>
    <message>
        <source>Transcription…</source>
        <translation>Chép lời…</translation>
    </message>
    <message>
        <source>Run Python code</source>
        <translation>Chạy mã Python</translation>
    </message>
    <message>
        <source>Let code use the network in this chat</source>
        <translation>Cho mã dùng mạng trong cuộc trò chuyện này</translation>
    </message>
    <message>
        <source>Set up tools…</source>
        <translation>Thiết lập công cụ…</translation>
    </message>
    <message>
        <source>Permissions…</source>
        <translation>Quyền…</translation>
    </message>
    <message>
        <source>Side panel</source>
        <translation>Bảng bên</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Nguồn</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>Tiến trình</translation>
    </message>
    <message>
        <source>Show the text that was read</source>
        <translation>Hiện phần chữ đã đọc</translation>
    </message>
    <message>
        <source>Outline and pages</source>
        <translation>Mục lục và trang</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>Tìm</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Phóng to</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Thu nhỏ</translation>
    </message>
    <message>
        <source>Fit to width</source>
        <translation>Vừa chiều rộng</translation>
    </message>
    <message>
        <source>System theme</source>
        <translation>Giao diện theo hệ thống</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>Giao diện sáng</translation>
    </message>
    <message>
        <source>Dark theme</source>
        <translation>Giao diện tối</translation>
    </message>
    <message>
        <source>Larger text</source>
        <translation>Chữ lớn hơn</translation>
    </message>
    <message>
        <source>Smaller text</source>
        <translation>Chữ nhỏ hơn</translation>
    </message>
    <message>
        <source>Command palette…</source>
        <translation>Bảng lệnh…</translation>
    </message>
    <message>
        <source>Next chat</source>
        <translation>Cuộc trò chuyện sau</translation>
    </message>
    <message>
        <source>Previous chat</source>
        <translation>Cuộc trò chuyện trước</translation>
    </message>
    <message>
        <source>Next pane</source>
        <translation>Khung sau</translation>
    </message>
    <message>
        <source>Previous pane</source>
        <translation>Khung trước</translation>
    </message>
    <message>
        <source>Keyboard shortcuts…</source>
        <translation>Phím tắt…</translation>
    </message>
    <message>
        <source>About Quire</source>
        <translation>Giới thiệu Quire</translation>
    </message>
    <message>
        <source>Drop documents in, ask, and check every answer against the page.</source>
        <translation>Thả tài liệu vào, đặt câu hỏi và đối chiếu mọi câu trả lời với trang gốc.</translation>
    </message>
    <message>
        <source>Third-party notices</source>
        <translation>Thông báo của bên thứ ba</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Xong</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>Trợ lý</translation>
    </message>
    <message>
        <source>New</source>
        <translation>Mới</translation>
    </message>
    <message>
        <source>New assistant</source>
        <translation>Trợ lý mới</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>Nhân bản</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>Thiết lập</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Ghi nhớ</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>Xóa…</translation>
    </message>
    <message>
        <source>Reset…</source>
        <translation>Đặt lại…</translation>
    </message>
    <message>
        <source>Use in this chat</source>
        <translation>Dùng ở đây</translation>
    </message>
    <message>
        <source>Delete “{name}”?</source>
        <translation>Xóa “{name}”?</translation>
    </message>
    <message>
        <source>Its memories will go too. Its chats stay, and keep their model.</source>
        <translation>Các ghi nhớ của trợ lý cũng bị xóa. Các cuộc trò chuyện vẫn còn và giữ nguyên mô hình.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Xóa</translation>
    </message>
    <message>
        <source>Reset “{name}”?</source>
        <translation>Đặt lại “{name}”?</translation>
    </message>
    <message>
        <source>It goes back to how it came with Quire. Its memories stay.</source>
        <translation>Trợ lý trở về như ban đầu. Các ghi nhớ vẫn được giữ.</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>Đặt lại</translation>
    </message>
    <message>
        <source>As in the settings</source>
        <translation>Theo cài đặt</translation>
    </message>
    <message>
        <source>{name} (not available)</source>
        <translation>{name} (không có sẵn)</translation>
    </message>
    <message>
        <source>Only these</source>
        <translation>Chỉ những mục này</translation>
    </message>
    <message>
        <source>One line, shown in an empty chat</source>
        <translation>Một dòng, hiện ở cuộc trò chuyện trống</translation>
    </message>
    <message>
        <source>What it does, and how it answers</source>
        <translation>Trợ lý làm gì và trả lời ra sao</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>Chỉ dẫn</translation>
    </message>
    <message>
        <source>No MCP server is switched on.</source>
        <translation>Chưa bật máy chủ MCP nào.</translation>
    </message>
    <message>
        <source>You have no tools or skills of your own.</source>
        <translation>Bạn chưa có công cụ hay kỹ năng riêng.</translation>
    </message>
    <message>
        <source>There are no libraries yet.</source>
        <translation>Chưa có thư viện nào.</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Tên</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>Mô tả</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Mô hình</translation>
    </message>
    <message>
        <source>Web</source>
        <translation>Web</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>Máy chủ MCP</translation>
    </message>
    <message>
        <source>Your own tools</source>
        <translation>Công cụ riêng</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>Thư viện</translation>
    </message>
    <message>
        <source>A chat takes the model, thinking, web and libraries when you choose the assistant for it.</source>
        <translation>Khi bạn chọn trợ lý, cuộc trò chuyện sẽ nhận mô hình, chế độ suy nghĩ, web và thư viện của trợ lý đó.</translation>
    </message>
    <message>
        <source>It follows the settings</source>
        <translation>Trợ lý này theo cài đặt</translation>
    </message>
    <message>
        <source>Duplicate it, or choose New, to make your own.</source>
        <translation>Hãy nhân bản hoặc chọn Mới để tạo trợ lý riêng.</translation>
    </message>
    <message>
        <source>Built in</source>
        <translation>Tích hợp</translation>
    </message>
    <message>
        <source>{model} (not set up)</source>
        <translation>{model} (chưa thiết lập)</translation>
    </message>
    <message>
        <source>On</source>
        <translation>Bật</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>Tắt</translation>
    </message>
    <message>
        <source>Skills</source>
        <translation>Kỹ năng</translation>
    </message>
    <message>
        <source>Use memory</source>
        <translation>Dùng ghi nhớ</translation>
    </message>
    <message>
        <source>Memories go to the model with your questions. Only you can add one: no file, page or model can.</source>
        <translation>Ghi nhớ được gửi cho mô hình cùng câu hỏi. Chỉ bạn mới thêm được: tệp, trang web hay mô hình đều không thể.</translation>
    </message>
    <message>
        <source>Nothing so far</source>
        <translation>Chưa có gì</translation>
    </message>
    <message>
        <source>Begin a message with “Remember that”, or write it below.</source>
        <translation>Bắt đầu tin nhắn bằng “Hãy nhớ rằng”, hoặc viết vào bên dưới.</translation>
    </message>
    <message>
        <source>For example: our financial year ends in March</source>
        <translation>Ví dụ: năm tài chính kết thúc vào tháng Ba</translation>
    </message>
    <message>
        <source>Something to remember</source>
        <translation>Điều cần nhớ</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Thêm</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Hủy</translation>
    </message>
    <message>
        <source>{used:,} of {room:,} characters</source>
        <translation>{used:,}/{room:,} ký tự</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Lưu</translation>
    </message>
    <message>
        <source>Use this memory</source>
        <translation>Dùng ghi nhớ này</translation>
    </message>
    <message>
        <source>Edit this memory</source>
        <translation>Sửa ghi nhớ này</translation>
    </message>
    <message>
        <source>Delete this memory</source>
        <translation>Xóa ghi nhớ này</translation>
    </message>
    <message>
        <source>Delete {name}</source>
        <translation>Xóa {name}</translation>
    </message>
    <message>
        <source>Recommended for this computer</source>
        <translation>Phù hợp với máy này</translation>
    </message>
    <message>
        <source>Too large for this computer&apos;s {memory_gb:.0f} GB of memory.</source>
        <translation>Quá lớn so với {memory_gb:.0f} GB bộ nhớ của máy này.</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>Tải về</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Tạm dừng</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Tiếp tục</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>Đang dùng</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>Dùng</translation>
    </message>
    <message>
        <source>Delete {name}?</source>
        <translation>Xóa {name}?</translation>
    </message>
    <message>
        <source>You can download it again.</source>
        <translation>Bạn có thể tải lại sau.</translation>
    </message>
    <message>
        <source>Download from</source>
        <translation>Tải từ</translation>
    </message>
    <message>
        <source>From {hub}</source>
        <translation>Từ {hub}</translation>
    </message>
    <message>
        <source>GGUF models (*.gguf)</source>
        <translation>Mô hình GGUF (*.gguf)</translation>
    </message>
    <message>
        <source>Use a GGUF file…</source>
        <translation>Dùng tệp GGUF…</translation>
    </message>
    <message>
        <source>Quire runs these itself. No key is needed, and nothing leaves this computer.</source>
        <translation>Quire tự chạy các mô hình này. Không cần khóa, và không gì rời khỏi máy.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Đóng</translation>
    </message>
    <message>
        <source>Let the model run Python</source>
        <translation>Cho mô hình chạy Python</translation>
    </message>
    <message>
        <source>For calculations, plots and new files. Code runs in a container that sees only copies of the chat&apos;s files, and has no network unless you allow it in that chat.</source>
        <translation>Để tính toán, vẽ biểu đồ và tạo tệp. Mã chạy trong container chỉ thấy bản sao các tệp của cuộc trò chuyện, và không có mạng trừ khi bạn cho phép ở đó.</translation>
    </message>
    <message>
        <source>Get Docker</source>
        <translation>Tải Docker</translation>
    </message>
    <message>
        <source>SandboxFusion servers</source>
        <translation>Máy chủ SandboxFusion</translation>
    </message>
    <message>
        <source>Code runs on these servers in place of Docker, trying each in turn. They keep no variables between calls, and set their own rules for the network. You are asked before files are sent.</source>
        <translation>Mã chạy trên các máy chủ này thay cho Docker, thử lần lượt từng máy. Chúng không giữ biến giữa các lần gọi và tự đặt quy tắc về mạng. Bạn sẽ được hỏi trước khi gửi tệp.</translation>
    </message>
    <message>
        <source>SandboxFusion, for teams</source>
        <translation>SandboxFusion, cho nhóm</translation>
    </message>
    <message>
        <source>Building the sandbox</source>
        <translation>Đang dựng hộp cát</translation>
    </message>
    <message>
        <source>Step {at} of {steps}</source>
        <translation>Bước {at}/{steps}</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Đang khởi động…</translation>
    </message>
    <message>
        <source>{name} is running</source>
        <translation>{name} đang chạy</translation>
    </message>
    <message>
        <source>The sandbox is ready.</source>
        <translation>Hộp cát đã sẵn sàng.</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>Kiểm tra lại</translation>
    </message>
    <message>
        <source>The sandbox is built when code first runs. That takes a few minutes and 2 GB of disk, once.</source>
        <translation>Hộp cát được dựng khi chạy mã lần đầu. Việc này mất vài phút và 2 GB ổ đĩa, chỉ một lần.</translation>
    </message>
    <message>
        <source>Build now</source>
        <translation>Dựng ngay</translation>
    </message>
    <message>
        <source>No container engine</source>
        <translation>Không có trình chạy container</translation>
    </message>
    <message>
        <source>Looking for Docker or Podman…</source>
        <translation>Đang tìm Docker hoặc Podman…</translation>
    </message>
    <message>
        <source>Not saved. Give addresses such as http://sandbox:8080, with no password in them.</source>
        <translation>Chưa lưu. Hãy nhập địa chỉ dạng http://sandbox:8080, không kèm mật khẩu.</translation>
    </message>
    <message>
        <source>Saved. Code runs on SandboxFusion.</source>
        <translation>Đã lưu. Mã sẽ chạy trên SandboxFusion.</translation>
    </message>
    <message>
        <source>Who are the parties?
When does the agreement end?</source>
        <translation>Các bên là ai?
Khi nào thỏa thuận hết hiệu lực?</translation>
    </message>
    <message>
        <source>Compare across files</source>
        <translation>So sánh giữa các tệp</translation>
    </message>
    <message>
        <source>Questions, one to a line</source>
        <translation>Câu hỏi, mỗi dòng một câu</translation>
    </message>
    <message>
        <source>Files to compare</source>
        <translation>Tệp cần so sánh</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>So sánh</translation>
    </message>
    <message>
        <source>Each question is put to each file. You get a table with a cited answer in every cell.</source>
        <translation>Mỗi câu hỏi được đặt cho từng tệp. Bạn nhận một bảng, mỗi ô là một câu trả lời có trích dẫn.</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Tệp</translation>
    </message>
    <message>
        <source>All or none</source>
        <translation>Chọn hoặc bỏ hết</translation>
    </message>
    <message numerus="yes">
        <source>{n} request(s) to the model</source>
        <translation>
            <numerusform>{n} yêu cầu tới mô hình</numerusform>
        </translation>
    </message>
    <message>
        <source>With no model, cells quote the best match</source>
        <translation>Không có mô hình, ô sẽ trích đoạn khớp nhất</translation>
    </message>
    <message>
        <source>Error report</source>
        <translation>Báo cáo lỗi</translation>
    </message>
    <message>
        <source>If something no longer works, quit Quire and start it again. This report names only places in the program. It holds no keys, no file names and no text from your documents or chats.</source>
        <translation>Nếu có gì không còn hoạt động, hãy thoát và mở lại Quire. Báo cáo này chỉ nêu các vị trí trong chương trình, không chứa khóa, tên tệp hay nội dung tài liệu và trò chuyện của bạn.</translation>
    </message>
    <message>
        <source>Copy the report</source>
        <translation>Sao chép báo cáo</translation>
    </message>
    <message>
        <source>Open the log</source>
        <translation>Mở nhật ký</translation>
    </message>
    <message>
        <source>Quire ran into an unexpected error</source>
        <translation>Quire gặp lỗi bất ngờ</translation>
    </message>
    <message>
        <source>These run without asking. A permission lapses when its tool&apos;s definition, file or server command changes.</source>
        <translation>Các công cụ này chạy mà không hỏi. Quyền hết hiệu lực khi định nghĩa, tệp hoặc lệnh máy chủ của công cụ thay đổi.</translation>
    </message>
    <message>
        <source>In “{title}”</source>
        <translation>Trong “{title}”</translation>
    </message>
    <message>
        <source>In every chat</source>
        <translation>Trong mọi cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Withdraw</source>
        <translation>Thu hồi</translation>
    </message>
    <message>
        <source>When you allow a tool for a chat, or always, it is listed here and can be withdrawn.</source>
        <translation>Công cụ bạn cho phép trong một cuộc trò chuyện, hoặc luôn cho phép, sẽ hiện ở đây và có thể thu hồi.</translation>
    </message>
    <message>
        <source>Every tool that acts asks first</source>
        <translation>Mọi công cụ có tác động đều hỏi trước</translation>
    </message>
    <message>
        <source>No libraries yet</source>
        <translation>Chưa có thư viện</translation>
    </message>
    <message>
        <source>Choose a folder of documents below.</source>
        <translation>Hãy chọn một thư mục tài liệu ở bên dưới.</translation>
    </message>
    <message>
        <source>Name (by default, the folder&apos;s)</source>
        <translation>Tên (mặc định là tên thư mục)</translation>
    </message>
    <message>
        <source>Name of the new library</source>
        <translation>Tên thư viện mới</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>Chọn thư mục…</translation>
    </message>
    <message>
        <source>A library is a folder that any chat can search. Quire follows its changes, and never alters it.</source>
        <translation>Thư viện là thư mục mà mọi cuộc trò chuyện đều tìm được. Quire theo dõi thay đổi trong đó và không bao giờ sửa nó.</translation>
    </message>
    <message>
        <source>Remove {name}</source>
        <translation>Gỡ {name}</translation>
    </message>
    <message>
        <source>Its index will go. Your folder stays as it is, and chats keep what they have cited.</source>
        <translation>Chỉ mục sẽ bị xóa. Thư mục của bạn giữ nguyên, và các cuộc trò chuyện vẫn giữ phần đã trích dẫn.</translation>
    </message>
    <message>
        <source>Remove the library “{name}”?</source>
        <translation>Gỡ thư viện “{name}”?</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Gỡ</translation>
    </message>
    <message>
        <source>Needs your approval</source>
        <translation>Cần bạn duyệt</translation>
    </message>
    <message>
        <source>Needs a secret</source>
        <translation>Cần giá trị bí mật</translation>
    </message>
    <message>
        <source>Needs you to sign in</source>
        <translation>Cần đăng nhập</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Lỗi</translation>
    </message>
    <message numerus="yes">
        <source>{n} tool(s)</source>
        <translation>
            <numerusform>{n} công cụ</numerusform>
        </translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>Sửa</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>Khởi động lại</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>Đăng nhập</translation>
    </message>
    <message>
        <source>Sign out</source>
        <translation>Đăng xuất</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>Đã kết nối</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>Công cụ</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>Tài nguyên</translation>
    </message>
    <message>
        <source>Attach to this chat</source>
        <translation>Đính kèm vào cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Nothing so far.</source>
        <translation>Chưa có gì.</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Nhật ký</translation>
    </message>
    <message>
        <source>The calls that you allow will be sent to this address.</source>
        <translation>Các lệnh gọi bạn cho phép sẽ được gửi tới địa chỉ này.</translation>
    </message>
    <message>
        <source>It will run on this computer, and can do all that you can. Approve only what you trust.</source>
        <translation>Lệnh sẽ chạy trên máy này và làm được mọi việc bạn làm được. Chỉ duyệt những gì bạn tin cậy.</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>Kết nối</translation>
    </message>
    <message>
        <source>Run it</source>
        <translation>Chạy</translation>
    </message>
    <message>
        <source>Connect to this server?</source>
        <translation>Kết nối tới máy chủ này?</translation>
    </message>
    <message>
        <source>Run this command?</source>
        <translation>Chạy lệnh này?</translation>
    </message>
    <message>
        <source>The keyring has no value for these</source>
        <translation>Kho khóa chưa có các giá trị này</translation>
    </message>
    <message>
        <source>It could not be read. {error}</source>
        <translation>Không đọc được. {error}</translation>
    </message>
    <message numerus="yes">
        <source>{n} file(s) added to the chat.</source>
        <translation>
            <numerusform>Đã thêm {n} tệp vào cuộc trò chuyện.</numerusform>
        </translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Đang đọc…</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>Gỡ {name}?</translation>
    </message>
    <message>
        <source>Its secrets and its sign-in go with it.</source>
        <translation>Các giá trị bí mật và phiên đăng nhập cũng bị xóa theo.</translation>
    </message>
    <message>
        <source>uvx mcp-server-time, or https://example.com/mcp</source>
        <translation>uvx mcp-server-time, hoặc https://example.com/mcp</translation>
    </message>
    <message>
        <source>Environment or headers</source>
        <translation>Biến môi trường hoặc header</translation>
    </message>
    <message>
        <source>Command or address</source>
        <translation>Lệnh hoặc địa chỉ</translation>
    </message>
    <message>
        <source>Form</source>
        <translation>Biểu mẫu</translation>
    </message>
    <message>
        <source>Edit the server</source>
        <translation>Sửa máy chủ</translation>
    </message>
    <message>
        <source>Add a server</source>
        <translation>Thêm máy chủ</translation>
    </message>
    <message>
        <source>Secrets go to the system&apos;s keyring. Nothing runs until you approve it.</source>
        <translation>Giá trị bí mật được lưu vào kho khóa của hệ thống. Không gì chạy khi bạn chưa duyệt.</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>Header</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Biến môi trường</translation>
    </message>
    <message>
        <source>NAME=value, one to a line</source>
        <translation>TÊN=giá trị, mỗi dòng một biến</translation>
    </message>
    <message>
        <source>Each line of {field} needs a name, “{separator}” and a value.</source>
        <translation>Mỗi dòng của {field} cần có tên, “{separator}” và giá trị.</translation>
    </message>
    <message>
        <source>Give a command, with its quotes closed, or an address.</source>
        <translation>Hãy nhập một lệnh có đủ dấu nháy, hoặc một địa chỉ.</translation>
    </message>
    <message>
        <source>Paste the JSON from the server&apos;s instructions, or use the form.</source>
        <translation>Hãy dán JSON từ hướng dẫn của máy chủ, hoặc dùng biểu mẫu.</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>Máy chủ</translation>
    </message>
    <message>
        <source>MCP servers give the model tools, such as a database or a calendar. Add one to begin.</source>
        <translation>Máy chủ MCP cung cấp công cụ cho mô hình, như cơ sở dữ liệu hay lịch. Hãy thêm một máy chủ để bắt đầu.</translation>
    </message>
    <message>
        <source>No servers yet</source>
        <translation>Chưa có máy chủ</translation>
    </message>
    <message>
        <source>Set up a model</source>
        <translation>Thiết lập mô hình</translation>
    </message>
    <message>
        <source>On a server</source>
        <translation>Trên máy chủ</translation>
    </message>
    <message>
        <source>A tool is a Python file with @register_tool. It runs on this computer, with your rights.</source>
        <translation>Công cụ là tệp Python có @register_tool. Nó chạy trên máy này với quyền của bạn.</translation>
    </message>
    <message>
        <source>A skill is a folder with a SKILL.md. The model loads it when needed; its scripts run in the sandbox.</source>
        <translation>Kỹ năng là thư mục có SKILL.md. Mô hình nạp khi cần; các script chạy trong hộp cát.</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>Đang nạp…</translation>
    </message>
    <message>
        <source>Open the tools folder</source>
        <translation>Mở thư mục công cụ</translation>
    </message>
    <message>
        <source>Open the skills folder</source>
        <translation>Mở thư mục kỹ năng</translation>
    </message>
    <message>
        <source>Put either in its folder, and it appears here.</source>
        <translation>Đặt vào đúng thư mục là nó sẽ hiện ở đây.</translation>
    </message>
    <message>
        <source>No tools or skills of your own yet</source>
        <translation>Chưa có công cụ hay kỹ năng riêng</translation>
    </message>
    <message>
        <source>runs without asking</source>
        <translation>chạy không cần hỏi</translation>
    </message>
    <message>
        <source>asks first</source>
        <translation>hỏi trước</translation>
    </message>
    <message>
        <source>{folder} could not be made: {reason}.</source>
        <translation>Không tạo được {folder}: {reason}.</translation>
    </message>
    <message>
        <source>Find a command, a chat or a model</source>
        <translation>Tìm lệnh, cuộc trò chuyện hoặc mô hình</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>Kết quả</translation>
    </message>
    <message>
        <source>Nothing matches.</source>
        <translation>Không có kết quả.</translation>
    </message>
    <message>
        <source>Chat</source>
        <translation>Trò chuyện</translation>
    </message>
    <message>
        <source>Find a model</source>
        <translation>Tìm mô hình</translation>
    </message>
    <message>
        <source>DashScope (Alibaba Model Studio)</source>
        <translation>DashScope (Alibaba Model Studio)</translation>
    </message>
    <message>
        <source>OpenAI-compatible</source>
        <translation>Tương thích OpenAI</translation>
    </message>
    <message>
        <source>With a service set up here, the model can make pictures in any chat. The service may bill each one.</source>
        <translation>Khi đã thiết lập dịch vụ ở đây, mô hình có thể tạo ảnh trong mọi cuộc trò chuyện. Dịch vụ có thể tính phí từng ảnh.</translation>
    </message>
    <message>
        <source>Drop or paste a picture to ask about it. A model that sees can also zoom in, and look at the pages of a PDF; any other gets the picture&apos;s text. With Web on, the model can search for pictures through Serper or SearXNG.</source>
        <translation>Thả hoặc dán ảnh để hỏi về nó. Mô hình xem được ảnh còn có thể phóng to và xem các trang PDF; mô hình khác nhận phần chữ trong ảnh. Khi bật Web, mô hình có thể tìm ảnh qua Serper hoặc SearXNG.</translation>
    </message>
    <message>
        <source>Leave empty to keep a saved key</source>
        <translation>Để trống để giữ khóa đã lưu</translation>
    </message>
    <message>
        <source>The model&apos;s own, or such as 1024x1024</source>
        <translation>Mặc định của mô hình, hoặc như 1024x1024</translation>
    </message>
    <message>
        <source>Switch off</source>
        <translation>Tắt</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>Dịch vụ</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Địa chỉ</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>Khóa API</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Kích thước</translation>
    </message>
    <message>
        <source>Making pictures</source>
        <translation>Tạo ảnh</translation>
    </message>
    <message>
        <source>Seeing and finding</source>
        <translation>Xem và tìm ảnh</translation>
    </message>
    <message>
        <source>Type the name of the service&apos;s image model.</source>
        <translation>Hãy nhập tên mô hình ảnh của dịch vụ.</translation>
    </message>
    <message>
        <source>Give the size as width and height, such as 1024x1024, or leave it empty.</source>
        <translation>Hãy nhập chiều rộng và cao, như 1024x1024, hoặc để trống.</translation>
    </message>
    <message>
        <source>On. Descriptions go to {host}.</source>
        <translation>Đang bật. Mô tả được gửi tới {host}.</translation>
    </message>
    <message>
        <source>Off until you save a service.</source>
        <translation>Tắt cho đến khi bạn lưu một dịch vụ.</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Số bước</translation>
    </message>
    <message>
        <source>Minutes</source>
        <translation>Số phút</translation>
    </message>
    <message>
        <source>Tokens, read and written</source>
        <translation>Token, cả đọc và viết</translation>
    </message>
    <message>
        <source>The report is written as soon as one of these is used up. A change also holds for a run that is going on.</source>
        <translation>Báo cáo được viết ngay khi một trong các hạn mức này hết. Thay đổi áp dụng cả cho lượt đang chạy.</translation>
    </message>
    <message>
        <source>Research budget</source>
        <translation>Hạn mức nghiên cứu</translation>
    </message>
    <message>
        <source>Another OpenAI-compatible server</source>
        <translation>Máy chủ tương thích OpenAI khác</translation>
    </message>
    <message>
        <source>Press Test to list the models</source>
        <translation>Nhấn Thử để liệt kê mô hình</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>Thử</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>Dùng mô hình này</translation>
    </message>
    <message>
        <source>Find servers on this computer</source>
        <translation>Tìm máy chủ trên máy này</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>Máy chủ</translation>
    </message>
    <message>
        <source>Any OpenAI-compatible server: on this computer, or hosted with your own key.</source>
        <translation>Mọi máy chủ tương thích OpenAI: trên máy này, hoặc dịch vụ dùng khóa của bạn.</translation>
    </message>
    <message>
        <source>Usually not needed on this computer</source>
        <translation>Thường không cần trên máy này</translation>
    </message>
    <message>
        <source>Kept in your system&apos;s keyring</source>
        <translation>Được giữ trong kho khóa của hệ thống</translation>
    </message>
    <message>
        <source>Leave empty to keep the saved key</source>
        <translation>Để trống để giữ khóa đã lưu</translation>
    </message>
    <message>
        <source>Your questions, and passages from your files, will be sent to {host}.</source>
        <translation>Câu hỏi và các đoạn trích từ tệp của bạn sẽ được gửi tới {host}.</translation>
    </message>
    <message numerus="yes">
        <source>Connected. The server offers {n} model(s).</source>
        <translation>
            <numerusform>Đã kết nối. Máy chủ có {n} mô hình.</numerusform>
        </translation>
    </message>
    <message>
        <source>The server answered, but lists no models. Load one there, or type its name.</source>
        <translation>Máy chủ có phản hồi nhưng không liệt kê mô hình nào. Hãy nạp một mô hình ở đó hoặc nhập tên.</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>Đang kết nối…</translation>
    </message>
    <message>
        <source>No server answers at the usual ports. Start yours, or type its address.</source>
        <translation>Không máy chủ nào phản hồi ở các cổng thường dùng. Hãy khởi động máy chủ hoặc nhập địa chỉ.</translation>
    </message>
    <message numerus="yes">
        <source>{name} at {host} ({n} model(s))</source>
        <translation>
            <numerusform>{name} tại {host} ({n} mô hình)</numerusform>
        </translation>
    </message>
    <message>
        <source>Found {servers}.</source>
        <translation>Đã tìm thấy {servers}.</translation>
    </message>
    <message>
        <source>Looking…</source>
        <translation>Đang tìm…</translation>
    </message>
    <message>
        <source>Models…</source>
        <translation>Mô hình…</translation>
    </message>
    <message>
        <source>Tools…</source>
        <translation>Công cụ…</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Cài đặt</translation>
    </message>
    <message>
        <source>Like the system</source>
        <translation>Theo hệ thống</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Sáng</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Tối</translation>
    </message>
    <message>
        <source>{tokens:,} tokens</source>
        <translation>{tokens:,} token</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Tự động</translation>
    </message>
    <message>
        <source>Closing the window leaves Quire running, so that answers finish and quick ask opens at once.</source>
        <translation>Đóng cửa sổ thì Quire vẫn chạy, để trả lời cho xong và mở Hỏi nhanh được ngay.</translation>
    </message>
    <message>
        <source>This desktop has no tray, so closing the window quits.</source>
        <translation>Màn hình này không có khay, nên đóng cửa sổ là thoát.</translation>
    </message>
    <message>
        <source>How much of your files goes with a question. More finds more, but is slower and costs more.</source>
        <translation>Lượng nội dung tệp gửi kèm mỗi câu hỏi. Nhiều thì tìm được nhiều hơn, nhưng chậm và tốn hơn.</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>Giao diện</translation>
    </message>
    <message>
        <source>Quire can turn light and dark with your desktop.</source>
        <translation>Quire có thể đổi sáng, tối theo hệ thống.</translation>
    </message>
    <message>
        <source>Text size</source>
        <translation>Cỡ chữ</translation>
    </message>
    <message>
        <source>For the whole window. A document has its own zoom.</source>
        <translation>Cho cả cửa sổ. Tài liệu có mức phóng riêng.</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Ngôn ngữ</translation>
    </message>
    <message>
        <source>It changes when Quire next starts. You can ask in any language.</source>
        <translation>Có hiệu lực ở lần mở Quire tới. Bạn có thể hỏi bằng mọi ngôn ngữ.</translation>
    </message>
    <message>
        <source>Keep in the tray</source>
        <translation>Giữ trong khay</translation>
    </message>
    <message>
        <source>Passage budget</source>
        <translation>Hạn mức đoạn trích</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>Gửi</translation>
    </message>
    <message>
        <source>New line</source>
        <translation>Xuống dòng</translation>
    </message>
    <message>
        <source>Next control or citation</source>
        <translation>Nút hoặc trích dẫn tiếp theo</translation>
    </message>
    <message>
        <source>Open a citation or a file</source>
        <translation>Mở trích dẫn hoặc tệp</translation>
    </message>
    <message>
        <source>Remove a file</source>
        <translation>Gỡ tệp</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>Phím tắt</translation>
    </message>
    <message>
        <source>Basics</source>
        <translation>Cơ bản</translation>
    </message>
    <message>
        <source>Transcription</source>
        <translation>Chép lời</translation>
    </message>
    <message>
        <source>{model} (recommended)</source>
        <translation>{model} (khuyên dùng)</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>Trên máy này</translation>
    </message>
    <message>
        <source>Recordings never leave this computer.</source>
        <translation>Bản ghi không bao giờ rời khỏi máy này.</translation>
    </message>
    <message>
        <source>Any OpenAI-compatible server that transcribes.</source>
        <translation>Mọi máy chủ tương thích OpenAI có chép lời.</translation>
    </message>
    <message>
        <source>The speech in every recording that you attach will be sent to {host}.</source>
        <translation>Lời nói trong mọi bản ghi bạn đính kèm sẽ được gửi tới {host}.</translation>
    </message>
    <message>
        <source>It is on this computer.</source>
        <translation>Đã có trên máy này.</translation>
    </message>
    <message>
        <source>The first recording downloads it: {megabytes:,} MB.</source>
        <translation>Sẽ tải về ở bản ghi đầu tiên: {megabytes:,} MB.</translation>
    </message>
    <message>
        <source>Type the name of the server&apos;s speech model.</source>
        <translation>Hãy nhập tên mô hình giọng nói của máy chủ.</translation>
    </message>
    <message>
        <source>Connected. {host} transcribes with {model}.</source>
        <translation>Đã kết nối. {host} chép lời bằng {model}.</translation>
    </message>
    <message>
        <source>Attach files</source>
        <translation>Đính kèm tệp</translation>
    </message>
    <message>
        <source>Documents ({patterns})</source>
        <translation>Tài liệu ({patterns})</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>Mọi tệp (*)</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>Chọn thư mục</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>Chọn mô hình</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Mã</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>Ảnh</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>Của bạn</translation>
    </message>
    <message>
        <source>Permissions</source>
        <translation>Quyền</translation>
    </message>
    <message>
        <source>Stopped. What was added is whole, and doing this again adds the rest.</source>
        <translation>Đã dừng. Phần đã thêm vẫn nguyên vẹn; làm lại sẽ thêm phần còn lại.</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>Đã thêm</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>Bỏ qua</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Tiến độ</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Khôi phục</translation>
    </message>
    <message>
        <source>There was nothing new to add.</source>
        <translation>Không có gì mới để thêm.</translation>
    </message>
    <message>
        <source>Back up</source>
        <translation>Sao lưu</translation>
    </message>
    <message>
        <source>One file gets your chats with their traces and files, and your settings, libraries, assistants, memories, MCP servers, own tools and skills.</source>
        <translation>Một tệp chứa các cuộc trò chuyện cùng tiến trình và tệp của chúng, cùng cài đặt, thư viện, trợ lý, ghi nhớ, máy chủ MCP, công cụ riêng và kỹ năng.</translation>
    </message>
    <message>
        <source>Keys, sign-ins, permissions and downloaded models stay out. A key that you have typed into a chat, or into the code of a tool, goes with it.</source>
        <translation>Không gồm khóa, phiên đăng nhập, quyền và mô hình đã tải. Khóa mà bạn đã gõ vào cuộc trò chuyện hay mã của công cụ thì vẫn đi theo.</translation>
    </message>
    <message>
        <source>The file is not encrypted, so keep it where you would keep the chats themselves.</source>
        <translation>Tệp không được mã hóa, nên hãy cất giữ cẩn thận như chính các cuộc trò chuyện.</translation>
    </message>
    <message>
        <source>Choose where to save…</source>
        <translation>Chọn nơi lưu…</translation>
    </message>
    <message>
        <source>The backup is saved.</source>
        <translation>Đã lưu bản sao lưu.</translation>
    </message>
    <message>
        <source>Stopped. No unfinished file was left behind.</source>
        <translation>Đã dừng. Không để lại tệp dở dang nào.</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>Đã lưu</translation>
    </message>
    <message>
        <source>Quire backup {date}</source>
        <translation>Sao lưu Quire {date}</translation>
    </message>
    <message>
        <source>Restore a backup</source>
        <translation>Khôi phục bản sao lưu</translation>
    </message>
    <message>
        <source>A backup is added to what you have. Nothing is replaced or deleted, and your own settings stay.</source>
        <translation>Bản sao lưu được thêm vào những gì bạn có. Không gì bị thay hay xóa, và cài đặt của bạn giữ nguyên.</translation>
    </message>
    <message>
        <source>A chat that has gone on in both places keeps both versions.</source>
        <translation>Cuộc trò chuyện đã tiếp diễn ở cả hai nơi sẽ giữ cả hai phiên bản.</translation>
    </message>
    <message>
        <source>You will see what the backup holds before anything is added.</source>
        <translation>Bạn sẽ xem nội dung bản sao lưu trước khi thêm.</translation>
    </message>
    <message>
        <source>Choose a backup…</source>
        <translation>Chọn bản sao lưu…</translation>
    </message>
    <message>
        <source>The backup is restored.</source>
        <translation>Đã khôi phục bản sao lưu.</translation>
    </message>
    <message>
        <source>I made this backup myself. Restore its set-up too.</source>
        <translation>Tôi tự tạo bản sao lưu này. Khôi phục cả phần thiết lập.</translation>
    </message>
    <message>
        <source>Backups (*.zip)</source>
        <translation>Bản sao lưu (*.zip)</translation>
    </message>
    <message>
        <source>In this backup</source>
        <translation>Trong bản sao lưu này</translation>
    </message>
    <message>
        <source>Chats, with their files</source>
        <translation>Cuộc trò chuyện, kèm tệp</translation>
    </message>
    <message>
        <source>It also has a set-up, which can run code, read your files and send your text elsewhere. If someone sent you this backup, leave that out.</source>
        <translation>Trong đó còn có phần thiết lập, có thể chạy mã, đọc tệp và gửi nội dung của bạn đi nơi khác. Nếu người khác gửi bản sao lưu này, hãy bỏ phần đó.</translation>
    </message>
    <message>
        <source>Import chats</source>
        <translation>Nhập cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Bring in your chats from ChatGPT or Claude, with their versions and their thinking. You can then search them, and go on with them.</source>
        <translation>Mang các cuộc trò chuyện từ ChatGPT hoặc Claude sang, cùng các phiên bản và phần suy nghĩ. Sau đó bạn có thể tìm và tiếp tục chúng.</translation>
    </message>
    <message>
        <source>Ask for an export in ChatGPT under Settings &gt; Data controls, or in Claude under Settings &gt; Privacy. Then choose the ZIP that you are sent, or its conversations.json files.</source>
        <translation>Hãy yêu cầu xuất dữ liệu trong ChatGPT ở Cài đặt &gt; Kiểm soát dữ liệu, hoặc trong Claude ở Settings &gt; Privacy. Rồi chọn tệp ZIP nhận được, hoặc các tệp conversations.json trong đó.</translation>
    </message>
    <message>
        <source>Attached files and pictures are not imported. Importing a later export adds only what is new.</source>
        <translation>Tệp đính kèm và ảnh không được nhập. Nhập bản xuất mới hơn chỉ thêm phần mới.</translation>
    </message>
    <message>
        <source>Choose an export…</source>
        <translation>Chọn bản xuất…</translation>
    </message>
    <message>
        <source>Your chats are imported.</source>
        <translation>Đã nhập các cuộc trò chuyện.</translation>
    </message>
    <message>
        <source>Exports (*.zip *.json)</source>
        <translation>Bản xuất (*.zip *.json)</translation>
    </message>
    <message>
        <source>and {count:,} more</source>
        <translation>và {count:,} mục nữa</translation>
    </message>
    <message>
        <source>The Web switch under the question lets the model search. These are tried from the top down.</source>
        <translation>Công tắc Web dưới câu hỏi cho phép mô hình tìm kiếm. Các mục này được thử từ trên xuống.</translation>
    </message>
    <message>
        <source>Quire fetches pages itself. Jina Reader can get those that turn it away or are drawn by scripts, and then learns their addresses.</source>
        <translation>Quire tự tải trang. Jina Reader lấy được các trang từ chối Quire hoặc do script dựng, và khi đó sẽ biết địa chỉ của chúng.</translation>
    </message>
    <message>
        <source>A long page is cut down to what bears on the question. A small, quick model does that well.</source>
        <translation>Trang dài được rút gọn còn phần liên quan đến câu hỏi. Mô hình nhỏ và nhanh làm tốt việc này.</translation>
    </message>
    <message>
        <source>From SEARXNG_URL</source>
        <translation>Từ SEARXNG_URL</translation>
    </message>
    <message>
        <source>DuckDuckGo, and Crossref and arXiv for papers</source>
        <translation>DuckDuckGo; Crossref và arXiv cho bài báo</translation>
    </message>
    <message>
        <source>Try it when a page cannot be read</source>
        <translation>Thử dùng khi không đọc được trang</translation>
    </message>
    <message>
        <source>The chat&apos;s own</source>
        <translation>Mô hình của cuộc trò chuyện</translation>
    </message>
    <message>
        <source>{name} on {host}</source>
        <translation>{name} trên {host}</translation>
    </message>
    <message>
        <source>Serper key</source>
        <translation>Khóa Serper</translation>
    </message>
    <message>
        <source>With no key</source>
        <translation>Không cần khóa</translation>
    </message>
    <message>
        <source>Jina key</source>
        <translation>Khóa Jina</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>Tìm kiếm</translation>
    </message>
    <message>
        <source>Reading pages</source>
        <translation>Đọc trang</translation>
    </message>
    <message>
        <source>Summaries</source>
        <translation>Tóm tắt</translation>
    </message>
    <message>
        <source>{service} key</source>
        <translation>Khóa {service}</translation>
    </message>
    <message>
        <source>From {variable}</source>
        <translation>Từ {variable}</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>Không bắt buộc</translation>
    </message>
    <message>
        <source>This computer has no keyring that Quire can use, so the key lasts until you quit. To keep it, set the environment variable {service}.</source>
        <translation>Máy này không có kho khóa mà Quire dùng được, nên khóa chỉ còn đến khi thoát. Để giữ lại, hãy đặt biến môi trường {service}.</translation>
    </message>
    <message>
        <source>Put an address with a password in the environment variable SEARXNG_URL.</source>
        <translation>Hãy đặt địa chỉ có mật khẩu vào biến môi trường SEARXNG_URL.</translation>
    </message>
    <message>
        <source>Give an address such as http://localhost:8888.</source>
        <translation>Hãy nhập địa chỉ dạng http://localhost:8888.</translation>
    </message>
    <message>
        <source>Not saved. {problem}</source>
        <translation>Chưa lưu. {problem}</translation>
    </message>
    <message>
        <source>{file}, p. {page}</source>
        <translation>{file}, tr. {page}</translation>
    </message>
    <message>
        <source>Choose an assistant</source>
        <translation>Chọn trợ lý</translation>
    </message>
    <message numerus="yes">
        <source>{n} more file(s)</source>
        <translation>
            <numerusform>{n} tệp nữa</numerusform>
        </translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>Ảnh</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Sao chép</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Lưu…</translation>
    </message>
    <message>
        <source>This picture could not be shown.</source>
        <translation>Không hiển thị được ảnh này.</translation>
    </message>
    <message numerus="yes">
        <source>Show {n} more row(s)</source>
        <translation>
            <numerusform>Hiện thêm {n} hàng</numerusform>
        </translation>
    </message>
    <message>
        <source>{shown:,} of {total:,} rows</source>
        <translation>{shown:,}/{total:,} hàng</translation>
    </message>
    <message>
        <source>No rows</source>
        <translation>Không có hàng nào</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Mở</translation>
    </message>
    <message>
        <source>No program on this computer opens {name}. Save it instead.</source>
        <translation>Máy này không có chương trình nào mở được {name}. Hãy lưu tệp.</translation>
    </message>
    <message>
        <source>{path} could not be saved: {reason}. Choose another place.</source>
        <translation>Không lưu được {path}: {reason}. Hãy chọn nơi khác.</translation>
    </message>
    <message>
        <source>Read your files</source>
        <translation>Đã đọc các tệp của bạn</translation>
    </message>
    <message>
        <source>Updated the plan</source>
        <translation>Đã cập nhật kế hoạch</translation>
    </message>
    <message>
        <source>Took a note</source>
        <translation>Đã ghi chú</translation>
    </message>
    <message>
        <source>Queried your tables</source>
        <translation>Đã truy vấn các bảng của bạn</translation>
    </message>
    <message>
        <source>Looked at a page</source>
        <translation>Đã xem một trang</translation>
    </message>
    <message>
        <source>Zoomed in</source>
        <translation>Đã phóng to</translation>
    </message>
    <message>
        <source>Searched for pictures</source>
        <translation>Đã tìm ảnh</translation>
    </message>
    <message>
        <source>Made a picture</source>
        <translation>Đã tạo ảnh</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Thử lại</translation>
    </message>
    <message>
        <source>Searched your files</source>
        <translation>Đã tìm trong tệp của bạn</translation>
    </message>
    <message>
        <source>Searched for “{query}”</source>
        <translation>Đã tìm “{query}”</translation>
    </message>
    <message>
        <source>a file</source>
        <translation>một tệp</translation>
    </message>
    <message>
        <source>Read pages {pages} of {file}</source>
        <translation>Đã đọc trang {pages} của {file}</translation>
    </message>
    <message>
        <source>Read the outline of {file}</source>
        <translation>Đã đọc mục lục của {file}</translation>
    </message>
    <message>
        <source>Tool: {name}</source>
        <translation>Công cụ: {name}</translation>
    </message>
    <message>
        <source>not finished yet</source>
        <translation>chưa xong</translation>
    </message>
    <message numerus="yes">
        <source>{n} page(s) not read</source>
        <translation>
            <numerusform>{n} trang chưa đọc được</numerusform>
        </translation>
    </message>
    <message>
        <source>The Trace pane has all of it.</source>
        <translation>Xem đầy đủ ở khung Tiến trình.</translation>
    </message>
    <message>
        <source>Allow once</source>
        <translation>Chỉ lần này</translation>
    </message>
    <message>
        <source>In this chat</source>
        <translation>Trong cuộc này</translation>
    </message>
    <message>
        <source>Always</source>
        <translation>Luôn luôn</translation>
    </message>
    <message>
        <source>Deny</source>
        <translation>Từ chối</translation>
    </message>
    <message>
        <source>Allow the model to run {name}?</source>
        <translation>Cho phép mô hình chạy {name}?</translation>
    </message>
    <message numerus="yes">
        <source>{n} passage(s) from {files} files</source>
        <translation>
            <numerusform>{n} đoạn từ {files} tệp</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n} passage(s)</source>
        <translation>
            <numerusform>{n} đoạn</numerusform>
        </translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Bỏ qua</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Hoàn tác</translation>
    </message>
    <message>
        <source>Deleted “{title}”</source>
        <translation>Đã xóa “{title}”</translation>
    </message>
    <message>
        <source>Earlier match (Enter)</source>
        <translation>Kết quả cũ hơn (Enter)</translation>
    </message>
    <message>
        <source>Later match</source>
        <translation>Kết quả mới hơn</translation>
    </message>
    <message>
        <source>{at} of {count}</source>
        <translation>{at}/{count}</translation>
    </message>
    <message>
        <source>No matches</source>
        <translation>Không có kết quả</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>Hôm nay</translation>
    </message>
    <message>
        <source>Yesterday</source>
        <translation>Hôm qua</translation>
    </message>
    <message>
        <source>Last 7 days</source>
        <translation>7 ngày qua</translation>
    </message>
    <message>
        <source>Last 30 days</source>
        <translation>30 ngày qua</translation>
    </message>
    <message>
        <source>Search chats</source>
        <translation>Tìm cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Chats</source>
        <translation>Cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Chats that match</source>
        <translation>Cuộc trò chuyện khớp</translation>
    </message>
    <message>
        <source>Has something new</source>
        <translation>Có nội dung mới</translation>
    </message>
    <message>
        <source>Answering</source>
        <translation>Đang trả lời</translation>
    </message>
    <message>
        <source>No chat has those words.</source>
        <translation>Không cuộc trò chuyện nào có các từ đó.</translation>
    </message>
    <message>
        <source>Your chats will be listed here.</source>
        <translation>Các cuộc trò chuyện sẽ hiện ở đây.</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>Đã ghim</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>Cũ hơn</translation>
    </message>
    <message>
        <source>denied</source>
        <translation>bị từ chối</translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation>bị ngắt</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>lỗi</translation>
    </message>
    <message>
        <source>Running Python</source>
        <translation>Đang chạy Python</translation>
    </message>
    <message>
        <source>Did not run Python</source>
        <translation>Không chạy Python</translation>
    </message>
    <message>
        <source>Ran Python</source>
        <translation>Đã chạy Python</translation>
    </message>
    <message>
        <source>Thinking: always, for this model</source>
        <translation>Suy nghĩ: mô hình này luôn bật</translation>
    </message>
    <message>
        <source>Thinking: not in this model</source>
        <translation>Suy nghĩ: mô hình này không có</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>Câu hỏi</translation>
    </message>
    <message>
        <source>Let the model search and read the web in this chat (Ctrl+Shift+W)</source>
        <translation>Cho mô hình tìm và đọc web trong cuộc trò chuyện này (Ctrl+Shift+W)</translation>
    </message>
    <message>
        <source>Send (Enter)</source>
        <translation>Gửi (Enter)</translation>
    </message>
    <message>
        <source>Have the model read all of your files, for a summary or a full list (Ctrl+E)</source>
        <translation>Cho mô hình đọc toàn bộ các tệp, để tóm tắt hoặc liệt kê đầy đủ (Ctrl+E)</translation>
    </message>
    <message>
        <source>Search and read the web and your files, for a cited report (Ctrl+Shift+R)</source>
        <translation>Tìm và đọc web cùng các tệp của bạn, để viết báo cáo có trích dẫn (Ctrl+Shift+R)</translation>
    </message>
    <message>
        <source>Every page: {cost}</source>
        <translation>Mọi trang: {cost}</translation>
    </message>
    <message>
        <source>Every page</source>
        <translation>Mọi trang</translation>
    </message>
    <message>
        <source>Thinking: on</source>
        <translation>Suy nghĩ: bật</translation>
    </message>
    <message>
        <source>Thinking: off</source>
        <translation>Suy nghĩ: tắt</translation>
    </message>
    <message>
        <source>Ask about your files…</source>
        <translation>Hỏi về các tệp của bạn…</translation>
    </message>
    <message>
        <source>Ask anything, or drop a file…</source>
        <translation>Hỏi bất cứ điều gì, hoặc thả tệp vào…</translation>
    </message>
    <message>
        <source>Web: on</source>
        <translation>Web: bật</translation>
    </message>
    <message>
        <source>Web: off</source>
        <translation>Web: tắt</translation>
    </message>
    <message>
        <source>Sent after this reply: {text}</source>
        <translation>Gửi sau câu trả lời này: {text}</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>Trang</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>Mục lục</translation>
    </message>
    <message>
        <source>Save as PDF…</source>
        <translation>Lưu thành PDF…</translation>
    </message>
    <message>
        <source>Save as Word…</source>
        <translation>Lưu thành Word…</translation>
    </message>
    <message>
        <source>Save as Markdown…</source>
        <translation>Lưu thành Markdown…</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>Câu trả lời</translation>
    </message>
    <message>
        <source>Files to ask about</source>
        <translation>Tệp cần hỏi</translation>
    </message>
    <message>
        <source>{count} unread</source>
        <translation>{count} chưa đọc</translation>
    </message>
    <message>
        <source>see the note</source>
        <translation>xem ghi chú</translation>
    </message>
    <message>
        <source>Skipped. {problem}</source>
        <translation>Đã bỏ qua. {problem}</translation>
    </message>
    <message>
        <source>Drop files or folders anywhere on this window.</source>
        <translation>Thả tệp hoặc thư mục vào bất kỳ đâu trong cửa sổ.</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>Mật khẩu</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>Mở khóa</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>Thử lại</translation>
    </message>
    <message>
        <source>{skipped:,} skipped</source>
        <translation>bỏ qua {skipped:,}</translation>
    </message>
    <message>
        <source>Attach the page at {site}</source>
        <translation>Đính kèm trang ở {site}</translation>
    </message>
    <message>
        <source>Attach these {count} pages</source>
        <translation>Đính kèm {count} trang này</translation>
    </message>
    <message>
        <source>Removed from memory.</source>
        <translation>Đã xóa khỏi ghi nhớ.</translation>
    </message>
    <message>
        <source>No model</source>
        <translation>Chưa có mô hình</translation>
    </message>
    <message>
        <source>Nothing leaves this computer.</source>
        <translation>Không gì rời khỏi máy này.</translation>
    </message>
    <message>
        <source>On this computer · search only</source>
        <translation>Trên máy này · chỉ tìm kiếm</translation>
    </message>
    <message>
        <source>No longer set up</source>
        <translation>Không còn được thiết lập</translation>
    </message>
    <message>
        <source>Nothing is sent until you choose a model for this chat.</source>
        <translation>Không gì được gửi cho đến khi bạn chọn mô hình cho cuộc trò chuyện này.</translation>
    </message>
    <message>
        <source>On this computer · built in</source>
        <translation>Trên máy này · tích hợp</translation>
    </message>
    <message>
        <source>The model reads your questions and passages inside Quire.</source>
        <translation>Mô hình đọc câu hỏi và đoạn trích của bạn ngay trong Quire.</translation>
    </message>
    <message>
        <source>Not checked yet · {host}</source>
        <translation>Chưa kiểm tra · {host}</translation>
    </message>
    <message>
        <source>The server at {host} has not yet said whether it runs this model on this computer.</source>
        <translation>Máy chủ tại {host} chưa cho biết mô hình này có chạy trên máy này hay không.</translation>
    </message>
    <message>
        <source>On this computer · {host}</source>
        <translation>Trên máy này · {host}</translation>
    </message>
    <message>
        <source>Your questions and passages go to the server at {host}, on this computer.</source>
        <translation>Câu hỏi và đoạn trích được gửi tới máy chủ ở {host}, trên máy này.</translation>
    </message>
    <message>
        <source>Elsewhere · through {host}</source>
        <translation>Bên ngoài · qua {host}</translation>
    </message>
    <message>
        <source>Elsewhere · {host}</source>
        <translation>Bên ngoài · {host}</translation>
    </message>
    <message>
        <source>Your questions, and passages from your files, leave this computer by way of {host}.</source>
        <translation>Câu hỏi và các đoạn trích từ tệp của bạn rời khỏi máy này qua {host}.</translation>
    </message>
    <message>
        <source>The web is on, so searches and the addresses of pages leave this computer.</source>
        <translation>Web đang bật, nên nội dung tìm kiếm và địa chỉ trang sẽ rời khỏi máy này.</translation>
    </message>
    <message>
        <source>Other models and servers…</source>
        <translation>Mô hình khác…</translation>
    </message>
    <message>
        <source>Add a model for written answers</source>
        <translation>Thêm mô hình để có câu trả lời viết sẵn</translation>
    </message>
    <message>
        <source>It runs on this computer and needs no key. Until then, a question finds the best passages.</source>
        <translation>Mô hình chạy trên máy này và không cần khóa. Trong lúc chưa có, câu hỏi sẽ tìm ra các đoạn khớp nhất.</translation>
    </message>
    <message>
        <source>Use {name}</source>
        <translation>Dùng {name}</translation>
    </message>
    <message>
        <source>Get {name} ({gigabytes} GB)</source>
        <translation>Tải {name} ({gigabytes} GB)</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>Tài liệu</translation>
    </message>
    <message>
        <source>This page could not be drawn.</source>
        <translation>Không vẽ được trang này.</translation>
    </message>
    <message>
        <source>Edit the question</source>
        <translation>Sửa câu hỏi</translation>
    </message>
    <message>
        <source>Previous version</source>
        <translation>Phiên bản trước</translation>
    </message>
    <message>
        <source>Next version</source>
        <translation>Phiên bản sau</translation>
    </message>
    <message>
        <source>The earlier version is kept.</source>
        <translation>Bản cũ vẫn được giữ.</translation>
    </message>
    <message>
        <source>Ask without the selected text</source>
        <translation>Hỏi mà không kèm đoạn đã chọn</translation>
    </message>
    <message>
        <source>A question about selected text can be sent when this reply has ended.</source>
        <translation>Câu hỏi về đoạn đã chọn chỉ gửi được khi câu trả lời này kết thúc.</translation>
    </message>
    <message>
        <source>Selected in {file}</source>
        <translation>Đã chọn trong {file}</translation>
    </message>
    <message>
        <source>Save for Excel…</source>
        <translation>Lưu cho Excel…</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>Lưu thành CSV…</translation>
    </message>
    <message>
        <source>Thinking… {seconds} s</source>
        <translation>Đang suy nghĩ… {seconds} giây</translation>
    </message>
    <message>
        <source>Thought for {seconds} s</source>
        <translation>Đã suy nghĩ {seconds} giây</translation>
    </message>
    <message>
        <source>No source</source>
        <translation>Không có nguồn</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>So sánh</translation>
    </message>
    <message>
        <source>Budget…</source>
        <translation>Hạn mức…</translation>
    </message>
    <message>
        <source>Wrap up</source>
        <translation>Kết thúc</translation>
    </message>
    <message>
        <source>Write the report now, from what has been found so far</source>
        <translation>Viết báo cáo ngay, từ những gì đã tìm được</translation>
    </message>
    <message>
        <source>Researching</source>
        <translation>Đang nghiên cứu</translation>
    </message>
    <message>
        <source>Writing the report</source>
        <translation>Đang viết báo cáo</translation>
    </message>
    <message>
        <source>Research, unfinished</source>
        <translation>Nghiên cứu, chưa xong</translation>
    </message>
    <message numerus="yes">
        <source>Notes that stand for {n} step(s)</source>
        <translation>
            <numerusform>Ghi chú thay cho {n} bước</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n} earlier step(s)</source>
        <translation>
            <numerusform>{n} bước trước</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n} step(s)</source>
        <translation>
            <numerusform>{n} bước</numerusform>
        </translation>
    </message>
    <message>
        <source>Explain the selected text.</source>
        <translation>Hãy giải thích đoạn đã chọn.</translation>
    </message>
    <message>
        <source>Into English</source>
        <translation>Sang tiếng Anh</translation>
    </message>
    <message>
        <source>Translate the selected text into English.</source>
        <translation>Hãy dịch đoạn đã chọn sang tiếng Anh.</translation>
    </message>
    <message>
        <source>Into Chinese</source>
        <translation>Sang tiếng Trung</translation>
    </message>
    <message>
        <source>Translate the selected text into Simplified Chinese.</source>
        <translation>Hãy dịch đoạn đã chọn sang tiếng Trung giản thể.</translation>
    </message>
    <message>
        <source>Into Vietnamese</source>
        <translation>Sang tiếng Việt</translation>
    </message>
    <message>
        <source>Translate the selected text into Vietnamese.</source>
        <translation>Hãy dịch đoạn đã chọn sang tiếng Việt.</translation>
    </message>
    <message>
        <source>Translate</source>
        <translation>Dịch</translation>
    </message>
    <message>
        <source>Ask about this</source>
        <translation>Hỏi về đoạn này</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>Giải thích</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>Hỏi</translation>
    </message>
    <message>
        <source>Close the side panel</source>
        <translation>Đóng bảng bên</translation>
    </message>
    <message>
        <source>Prompts</source>
        <translation>Lời nhắc</translation>
    </message>
    <message>
        <source>Insert</source>
        <translation>Chèn</translation>
    </message>
    <message>
        <source>{name} did not give the prompt. {error}</source>
        <translation>{name} không cung cấp lời nhắc. {error}</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>Trang</translation>
    </message>
    <message>
        <source>Find in this document</source>
        <translation>Tìm trong tài liệu này</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>Kết quả trước</translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation>Kết quả sau (Enter)</translation>
    </message>
    <message>
        <source>No source is open</source>
        <translation>Chưa mở nguồn nào</translation>
    </message>
    <message>
        <source>Click a citation or a file to see it here.</source>
        <translation>Nhấp vào trích dẫn hoặc tệp để xem ở đây.</translation>
    </message>
    <message>
        <source>{file} is locked. Enter its password in the Files list.</source>
        <translation>{file} đang bị khóa. Hãy nhập mật khẩu trong danh sách Tệp.</translation>
    </message>
    <message>
        <source>{file} cannot be shown. {error}</source>
        <translation>Không hiển thị được {file}. {error}</translation>
    </message>
    <message>
        <source>No text was read here.</source>
        <translation>Không đọc được chữ nào ở đây.</translation>
    </message>
    <message>
        <source>Search for “{name}”</source>
        <translation>Tìm “{name}”</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>Truy vấn</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>Đoạn trích</translation>
    </message>
    <message>
        <source>Request to {name}</source>
        <translation>Yêu cầu tới {name}</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>Yêu cầu</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>Trả lời</translation>
    </message>
    <message>
        <source>Call {name}</source>
        <translation>Gọi {name}</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>Tham số</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Kết quả</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Bước</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Thời gian</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>Đầu vào</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Đầu ra</translation>
    </message>
    <message>
        <source>Select a step to see what went in and out.</source>
        <translation>Chọn một bước để xem đầu vào và đầu ra.</translation>
    </message>
    <message>
        <source>Details of the step</source>
        <translation>Chi tiết của bước</translation>
    </message>
    <message>
        <source>Ask a question. Each search, request and tool call will appear here as it happens.</source>
        <translation>Hãy đặt câu hỏi. Mỗi lượt tìm, yêu cầu và gọi công cụ sẽ hiện ngay ở đây.</translation>
    </message>
    <message>
        <source>Nothing has run yet</source>
        <translation>Chưa chạy gì</translation>
    </message>
    <message>
        <source>running…</source>
        <translation>đang chạy…</translation>
    </message>
    <message>
        <source>{ms:.0f} ms</source>
        <translation>{ms:.0f} ms</translation>
    </message>
    <message>
        <source>{seconds:.1f} s</source>
        <translation>{seconds:.1f} giây</translation>
    </message>
    <message>
        <source>Copy the answer</source>
        <translation>Sao chép câu trả lời</translation>
    </message>
    <message>
        <source>Save the answer…</source>
        <translation>Lưu câu trả lời…</translation>
    </message>
    <message>
        <source>{read:,} in, {written:,} out</source>
        <translation>{read:,} vào, {written:,} ra</translation>
    </message>
    <message>
        <source>{speed:,.0f} tokens/s</source>
        <translation>{speed:,.0f} token/giây</translation>
    </message>
    <message>
        <source>The model read {read:,} tokens and wrote {written:,}.</source>
        <translation>Mô hình đã đọc {read:,} token và viết {written:,}.</translation>
    </message>
    <message>
        <source>Copy as text</source>
        <translation>Sao chép dạng văn bản</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>Sao chép dạng Markdown</translation>
    </message>
    <message>
        <source>built in</source>
        <translation>tích hợp</translation>
    </message>
    <message>
        <source>With {name} ({place})</source>
        <translation>Bằng {name} ({place})</translation>
    </message>
    <message>
        <source>Searching your files</source>
        <translation>Đang tìm trong tệp của bạn</translation>
    </message>
    <message>
        <source>The model is reading</source>
        <translation>Mô hình đang đọc</translation>
    </message>
    <message>
        <source>Running a tool</source>
        <translation>Đang chạy công cụ</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>Đang xử lý</translation>
    </message>
    <message>
        <source>This answer cites nothing.</source>
        <translation>Câu trả lời này không có trích dẫn.</translation>
    </message>
    <message>
        <source>Show the closest passage</source>
        <translation>Hiện đoạn gần nhất</translation>
    </message>
    <message>
        <source>Quire closed before this reply was finished.</source>
        <translation>Quire đã đóng trước khi trả lời xong.</translation>
    </message>
    <message>
        <source>The model is reading: {share:.0%}</source>
        <translation>Mô hình đang đọc: {share:.0%}</translation>
    </message>
    <message>
        <source>The summary it was given</source>
        <translation>Bản tóm tắt mô hình được nhận</translation>
    </message>
    <message>
        <source>Waiting for you</source>
        <translation>Đang chờ bạn</translation>
    </message>
    <message>
        <source>{seconds} s</source>
        <translation>{seconds} giây</translation>
    </message>
    <message>
        <source>Searched papers for {query}</source>
        <translation>Đã tìm bài báo về {query}</translation>
    </message>
    <message>
        <source>Searched the web for {query}</source>
        <translation>Đã tìm trên web {query}</translation>
    </message>
    <message>
        <source>Read {sites}</source>
        <translation>Đã đọc {sites}</translation>
    </message>
    <message>
        <source>{listed}, and {more:,} more</source>
        <translation>{listed} và {more:,} mục nữa</translation>
    </message>
    <message>
        <source>What did the solar drying house cost?</source>
        <translation>Nhà sấy năng lượng mặt trời tốn bao nhiêu?</translation>
    </message>
    <message>
        <source>How much did revenue rise?</source>
        <translation>Doanh thu tăng bao nhiêu?</translation>
    </message>
    <message>
        <source>What are the risks?</source>
        <translation>Có những rủi ro nào?</translation>
    </message>
    <message>
        <source>Try the sample</source>
        <translation>Thử tài liệu mẫu</translation>
    </message>
    <message>
        <source>Choose files</source>
        <translation>Chọn tệp</translation>
    </message>
    <message>
        <source>What would you like to know?</source>
        <translation>Bạn muốn biết điều gì?</translation>
    </message>
    <message>
        <source>Ask your documents</source>
        <translation>Hỏi tài liệu của bạn</translation>
    </message>
    <message>
        <source>Ask below. Each answer cites its pages, and a click opens them.</source>
        <translation>Hãy hỏi ở bên dưới. Mỗi câu trả lời đều dẫn trang, nhấp vào là mở.</translation>
    </message>
    <message>
        <source>Drop documents, spreadsheets, scans or recordings anywhere, and check every answer against the page.</source>
        <translation>Thả tài liệu, bảng tính, bản quét hay bản ghi âm vào bất kỳ đâu, rồi đối chiếu mọi câu trả lời với trang gốc.</translation>
    </message>
    <message>
        <source>Continue in Quire</source>
        <translation>Tiếp tục trong Quire</translation>
    </message>
    <message>
        <source>Ask a follow-up…</source>
        <translation>Hỏi tiếp…</translation>
    </message>
    <message>
        <source>Ask anything…</source>
        <translation>Hỏi bất cứ điều gì…</translation>
    </message>
    <message>
        <source>This needs your answer. Continue in Quire to give it.</source>
        <translation>Cần bạn trả lời. Hãy tiếp tục trong Quire.</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>Đang xử lý…</translation>
    </message>
    <message>
        <source>Enter asks. Esc closes.</source>
        <translation>Enter để hỏi. Esc để đóng.</translation>
    </message>
    <message>
        <source>No model is set up yet.</source>
        <translation>Chưa thiết lập mô hình.</translation>
    </message>
    <message>
        <source>Paused at {have:.2f} GB</source>
        <translation>Tạm dừng ở {have:.2f} GB</translation>
    </message>
    <message>
        <source>It could not be deleted: {reason}.</source>
        <translation>Không xóa được: {reason}.</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>Đang kiểm tra…</translation>
    </message>
    <message>
        <source>{have:.2f} of {size:.2f} GB</source>
        <translation>{have:.2f}/{size:.2f} GB</translation>
    </message>
    <message>
        <source>That picture could not be read. Save it as a file, and attach that.</source>
        <translation>Không đọc được ảnh đó. Hãy lưu thành tệp rồi đính kèm.</translation>
    </message>
    <message>
        <source>The picture could not be kept: {reason}. Check the disk&apos;s free space.</source>
        <translation>Không giữ được ảnh: {reason}. Hãy kiểm tra dung lượng trống.</translation>
    </message>
    <message>
        <source>Picture {n}.png</source>
        <translation>Ảnh {n}.png</translation>
    </message>
    <message>
        <source>[{n}] cites nothing: the model was given no passage with that number.</source>
        <translation>[{n}] không dẫn tới đâu: mô hình không được nhận đoạn nào mang số đó.</translation>
    </message>
    <message>
        <source>A reply failed.</source>
        <translation>Một câu trả lời bị lỗi.</translation>
    </message>
    <message>
        <source>A reply is ready.</source>
        <translation>Đã có câu trả lời.</translation>
    </message>
    <message>
        <source>A tool is waiting for your answer.</source>
        <translation>Một công cụ đang chờ bạn trả lời.</translation>
    </message>
    <message>
        <source>A chat is waiting for your approval.</source>
        <translation>Một cuộc trò chuyện đang chờ bạn duyệt.</translation>
    </message>
    <message>
        <source>A tool is waiting for your approval.</source>
        <translation>Một công cụ đang chờ bạn duyệt.</translation>
    </message>
    <message>
        <source>Quire ran into an unexpected {name}.</source>
        <translation>Quire gặp lỗi bất ngờ {name}.</translation>
    </message>
    <message>
        <source>Open Quire</source>
        <translation>Mở Quire</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>Nội dung</translation>
    </message>
    <message>
        <source>Text from a file with a password is not kept.</source>
        <translation>Nội dung của tệp có mật khẩu không được lưu lại.</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Văn bản</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>Từ chối</translation>
    </message>
    <message>
        <source>Open in the browser</source>
        <translation>Mở trong trình duyệt</translation>
    </message>
    <message>
        <source>{asker} asks</source>
        <translation>{asker} hỏi</translation>
    </message>
    <message>
        <source>{title} (optional)</source>
        <translation>{title} (không bắt buộc)</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>Đã sao chép</translation>
    </message>
    <message>
        <source>text</source>
        <translation>văn bản</translation>
    </message>
    <message>
        <source>Image: {name}</source>
        <translation>Ảnh: {name}</translation>
    </message>
    <message>
        <source>The last request and its reply took {used:,} of the model&apos;s {window:,} tokens.</source>
        <translation>Yêu cầu gần nhất và câu trả lời đã dùng {used:,} trong {window:,} token của mô hình.</translation>
    </message>
    <message>
        <source>Drop to attach</source>
        <translation>Thả để đính kèm</translation>
    </message>
    <message>
        <source>Its earlier messages and passages would leave this computer, including those of files that you removed. If you allow it, this chat will not ask about this host again.</source>
        <translation>Các tin nhắn và đoạn trích trước đó sẽ rời khỏi máy này, kể cả đoạn trích của những tệp bạn đã gỡ. Nếu bạn cho phép, cuộc trò chuyện này sẽ không hỏi lại về máy chủ này.</translation>
    </message>
    <message>
        <source>Allow</source>
        <translation>Cho phép</translation>
    </message>
    <message>
        <source>Send this chat to {host}?</source>
        <translation>Gửi cuộc trò chuyện này đến {host}?</translation>
    </message>
</context>
<context>
    <name>QFileDialog</name>
    <message>
        <source>&amp;Open</source>
        <translation>&amp;Mở</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>&amp;Lưu</translation>
    </message>
    <message>
        <source>&amp;Choose</source>
        <translation>&amp;Chọn</translation>
    </message>
    <message>
        <source>Look in:</source>
        <translation>Tìm trong:</translation>
    </message>
    <message>
        <source>File &amp;name:</source>
        <translation>&amp;Tên tệp:</translation>
    </message>
    <message>
        <source>Files of type:</source>
        <translation>Loại tệp:</translation>
    </message>
    <message>
        <source>Directory:</source>
        <translation>Thư mục:</translation>
    </message>
</context>
<context>
    <name>QLineEdit</name>
    <message>
        <source>&amp;Undo</source>
        <translation>&amp;Hoàn tác</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>&amp;Làm lại</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>Cắ&amp;t</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>Sao &amp;chép</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>&amp;Dán</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Xóa</translation>
    </message>
    <message>
        <source>Select All</source>
        <translation>Chọn tất cả</translation>
    </message>
</context>
<context>
    <name>QPlatformTheme</name>
    <message>
        <source>OK</source>
        <translation>OK</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Hủy</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Mở</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Lưu</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Đóng</translation>
    </message>
    <message>
        <source>&amp;Yes</source>
        <translation>&amp;Có</translation>
    </message>
    <message>
        <source>&amp;No</source>
        <translation>&amp;Không</translation>
    </message>
</context>
<context>
    <name>QWidgetTextControl</name>
    <message>
        <source>&amp;Undo</source>
        <translation>&amp;Hoàn tác</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>&amp;Làm lại</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>Cắ&amp;t</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>Sao &amp;chép</translation>
    </message>
    <message>
        <source>Copy &amp;Link Location</source>
        <translation>Sao chép địa chỉ l&amp;iên kết</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>&amp;Dán</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Xóa</translation>
    </message>
    <message>
        <source>Select All</source>
        <translation>Chọn tất cả</translation>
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
        <translation>Trả lời từ các tệp của bạn và dẫn trang.</translation>
    </message>
    <message>
        <source>Contract reviewer</source>
        <comment>contracts</comment>
        <translation>Rà soát hợp đồng</translation>
    </message>
    <message>
        <source>Finds who must do what, by when, and what happens if they do not.</source>
        <comment>contracts</comment>
        <translation>Tìm xem ai phải làm gì, trước khi nào, và điều gì xảy ra nếu không làm.</translation>
    </message>
    <message>
        <source>Financial analyst</source>
        <comment>finance</comment>
        <translation>Phân tích tài chính</translation>
    </message>
    <message>
        <source>Reads reports and statements, with the period, unit and working for each figure.</source>
        <comment>finance</comment>
        <translation>Đọc báo cáo và số liệu tài chính, nêu kỳ, đơn vị và cách tính của từng con số.</translation>
    </message>
    <message>
        <source>Data analyst</source>
        <comment>data</comment>
        <translation>Phân tích dữ liệu</translation>
    </message>
    <message>
        <source>Works out answers from your tables, and draws charts by running Python in the sandbox.</source>
        <comment>data</comment>
        <translation>Tính câu trả lời từ các bảng của bạn, và vẽ biểu đồ bằng Python trong hộp cát.</translation>
    </message>
    <message>
        <source>Study partner</source>
        <comment>study</comment>
        <translation>Bạn học</translation>
    </message>
    <message>
        <source>Explains your reading step by step, and quizzes you on it.</source>
        <comment>study</comment>
        <translation>Giải thích từng bước bài bạn đọc, rồi đặt câu hỏi kiểm tra.</translation>
    </message>
    <message>
        <source>Translator</source>
        <comment>translator</comment>
        <translation>Dịch giả</translation>
    </message>
    <message>
        <source>Translates faithfully, and keeps names, figures and layout.</source>
        <comment>translator</comment>
        <translation>Dịch sát nghĩa, giữ nguyên tên, số liệu và bố cục.</translation>
    </message>
</context>
<context>
    <name>engine</name>
    <message>
        <source>The model ended without an answer. Try again.</source>
        <translation>Mô hình kết thúc mà không trả lời. Hãy thử lại.</translation>
    </message>
    <message>
        <source>There are no readable files to compare. Attach some first.</source>
        <translation>Không có tệp nào đọc được để so sánh. Hãy đính kèm trước.</translation>
    </message>
    <message>
        <source>The table would have more than {most_cells} answers. Choose fewer files or questions.</source>
        <translation>Bảng sẽ có hơn {most_cells} câu trả lời. Hãy chọn ít tệp hoặc câu hỏi hơn.</translation>
    </message>
    <message>
        <source>Comparing: {done} of {amount} done</source>
        <translation>Đang so sánh: xong {done} trong {amount}</translation>
    </message>
    <message>
        <source>{n} file(s)</source>
        <translation>{n} tệp</translation>
    </message>
    <message>
        <source>No model is set up, so this is a search and not a written answer.</source>
        <translation>Chưa thiết lập mô hình, nên đây là kết quả tìm kiếm chứ không phải câu trả lời được viết ra.</translation>
    </message>
    <message>
        <source>Research takes a model. Set one up, or ask without Research.</source>
        <translation>Nghiên cứu cần có mô hình. Hãy thiết lập, hoặc tắt Nghiên cứu rồi hỏi.</translation>
    </message>
    <message>
        <source>Asking about selected text takes a model. Set one up, or ask without the selection.</source>
        <translation>Hỏi về đoạn đã chọn cần có mô hình. Hãy thiết lập, hoặc hỏi mà không kèm đoạn đó.</translation>
    </message>
    <message>
        <source>There is no model to ask and no file to search. Set up a model, or attach a file.</source>
        <translation>Không có mô hình để hỏi, cũng không có tệp để tìm. Hãy thiết lập mô hình hoặc đính kèm tệp.</translation>
    </message>
    <message>
        <source>Reading every page takes a model. Set one up, or ask without Every page.</source>
        <translation>Đọc mọi trang cần có mô hình. Hãy thiết lập, hoặc tắt Mọi trang rồi hỏi.</translation>
    </message>
    <message>
        <source>Saved to memory: {text}</source>
        <translation>Đã ghi nhớ: {text}</translation>
    </message>
    <message>
        <source>This chat&apos;s assistant has been deleted. The chat keeps its model, but goes on without that assistant&apos;s instructions, memories and tools until you choose another.</source>
        <translation>Trợ lý của cuộc trò chuyện này đã bị xóa. Mô hình vẫn được giữ, nhưng chỉ dẫn, ghi nhớ và công cụ của trợ lý đó không còn cho đến khi bạn chọn trợ lý khác.</translation>
    </message>
    <message>
        <source>Reading the text in your pictures</source>
        <translation>Đang đọc chữ trong ảnh của bạn</translation>
    </message>
    <message>
        <source>This model cannot see pictures, so it gets only the text that is read in {names}.</source>
        <translation>Mô hình này không xem được ảnh, nên chỉ nhận phần chữ đọc được trong {names}.</translation>
    </message>
    <message>
        <source>Wrapping up: the report rests on what was found so far.</source>
        <translation>Đang kết thúc: báo cáo dựa trên những gì đã tìm được.</translation>
    </message>
    <message>
        <source>The limit of steps was reached, so the report may be incomplete.</source>
        <translation>Đã đến giới hạn số bước, nên báo cáo có thể chưa đầy đủ.</translation>
    </message>
    <message>
        <source>The budget of time is spent, so the report may be incomplete.</source>
        <translation>Đã hết hạn mức thời gian, nên báo cáo có thể chưa đầy đủ.</translation>
    </message>
    <message>
        <source>The budget of tokens is spent, so the report may be incomplete.</source>
        <translation>Đã hết hạn mức token, nên báo cáo có thể chưa đầy đủ.</translation>
    </message>
    <message>
        <source>{error} Asking once more.</source>
        <translation>{error} Đang hỏi lại một lần nữa.</translation>
    </message>
    <message>
        <source>The model&apos;s window is full, so notes now stand for the earlier steps: its own, and the sentences that bear most on what it looked for. The report can still cite those pages.</source>
        <translation>Ngữ cảnh của mô hình đã đầy, nên các bước trước được thay bằng ghi chú: ghi chú của chính nó và những câu sát nhất với điều nó tìm. Báo cáo vẫn trích dẫn được các trang đó.</translation>
    </message>
    <message>
        <source>The notes have outgrown the model&apos;s window, so the weakest findings were left out of them.</source>
        <translation>Ghi chú đã vượt quá ngữ cảnh của mô hình, nên các phát hiện yếu nhất bị lược bỏ.</translation>
    </message>
    <message>
        <source>Notes hold no pictures, so the model no longer sees the earlier ones.</source>
        <translation>Ghi chú không chứa ảnh, nên mô hình không còn thấy các ảnh trước đó.</translation>
    </message>
    <message>
        <source>The question is too long to be kept beside the notes, so the model now sees only its start.</source>
        <translation>Câu hỏi quá dài để giữ cùng ghi chú, nên mô hình chỉ còn thấy phần đầu.</translation>
    </message>
    <message>
        <source>Choosing words to search for</source>
        <translation>Đang chọn từ khóa để tìm</translation>
    </message>
    <message>
        <source>passages and tool results of earlier questions were left out</source>
        <translation>các đoạn trích và kết quả công cụ của những câu hỏi trước bị lược bỏ</translation>
    </message>
    <message>
        <source>some of the material for this question was cut</source>
        <translation>một phần tài liệu cho câu hỏi này bị cắt bớt</translation>
    </message>
    <message>
        <source>it no longer sees {amount}</source>
        <translation>nó không còn thấy {amount}</translation>
    </message>
    <message>
        <source>{n} picture(s)</source>
        <translation>{n} ảnh</translation>
    </message>
    <message>
        <source>The model&apos;s window is full, so {told}.</source>
        <translation>Ngữ cảnh của mô hình đã đầy, nên {told}.</translation>
    </message>
    <message>
        <source>, and</source>
        <translation>, và </translation>
    </message>
    <message>
        <source>Summarising the start of this chat to make room</source>
        <translation>Đang tóm tắt phần đầu cuộc trò chuyện để lấy chỗ</translation>
    </message>
    <message>
        <source>the model now has only a summary of the first {turns}</source>
        <translation>mô hình chỉ còn bản tóm tắt của {turns} đầu tiên</translation>
    </message>
    <message>
        <source>the model no longer sees the answers to the first {turns} (summarising them failed)</source>
        <translation>mô hình không còn thấy câu trả lời cho {turns} đầu tiên (tóm tắt không thành)</translation>
    </message>
    <message>
        <source>There is no unfinished research to resume. Ask a question.</source>
        <translation>Không có nghiên cứu dở dang nào để tiếp tục. Hãy đặt câu hỏi.</translation>
    </message>
    <message>
        <source>A reply is still on its way. Wait for it, or stop it.</source>
        <translation>Câu trả lời vẫn đang được viết. Hãy chờ hoặc dừng lại.</translation>
    </message>
    <message>
        <source>The question is empty.</source>
        <translation>Câu hỏi đang trống.</translation>
    </message>
    <message>
        <source>Waiting for your files to be read</source>
        <translation>Đang chờ đọc xong các tệp</translation>
    </message>
    <message>
        <source>Quire ran into an unexpected {name}.</source>
        <translation>Quire gặp lỗi bất ngờ {name}.</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>Đã dừng.</translation>
    </message>
    <message>
        <source>It is no longer in its archive.</source>
        <translation>Tệp không còn trong tệp nén.</translation>
    </message>
    <message>
        <source>Its archive has a password. Unpack it, and attach the files.</source>
        <translation>Tệp nén có mật khẩu. Hãy giải nén rồi đính kèm các tệp.</translation>
    </message>
    <message>
        <source>{most_members} files or {largest_unpacked} GB</source>
        <translation>{most_members} tệp hoặc {largest_unpacked} GB</translation>
    </message>
    <message>
        <source>The archive holds more than {limits}. Unpack it, and attach the folder.</source>
        <translation>Tệp nén chứa hơn {limits}. Hãy giải nén rồi đính kèm thư mục.</translation>
    </message>
    <message>
        <source>The archive is damaged. Download or pack it again.</source>
        <translation>Tệp nén bị hỏng. Hãy tải hoặc nén lại.</translation>
    </message>
    <message>
        <source>The archive is packed in a way that Quire lacks. Unpack it, and attach the files.</source>
        <translation>Quire không hỗ trợ kiểu nén này. Hãy giải nén rồi đính kèm các tệp.</translation>
    </message>
    <message>
        <source>The archive could not be unpacked: {strerror}.</source>
        <translation>Không giải nén được: {strerror}.</translation>
    </message>
    <message>
        <source>cites nothing: the model was given no such passage</source>
        <translation>trích dẫn rỗng: mô hình không được nhận đoạn nào như vậy</translation>
    </message>
    <message>
        <source>not found in the source: {missing}</source>
        <translation>không thấy trong nguồn: {missing}</translation>
    </message>
    <message>
        <source>found in the source</source>
        <translation>có trong nguồn</translation>
    </message>
    <message>
        <source>unchecked: nothing to compare</source>
        <translation>chưa kiểm: không có gì để đối chiếu</translation>
    </message>
    <message>
        <source>not read: {unread}.</source>
        <translation>chưa đọc: {unread}.</translation>
    </message>
    <message>
        <source>read with low confidence: {doubted}.</source>
        <translation>đọc với độ tin cậy thấp: {doubted}.</translation>
    </message>
    <message>
        <source>Not a kind of file that Quire reads.</source>
        <translation>Quire không đọc loại tệp này.</translation>
    </message>
    <message>
        <source>The folder holds more than {most_entries} files. Attach part of it.</source>
        <translation>Thư mục có hơn {most_entries} tệp. Hãy đính kèm một phần.</translation>
    </message>
    <message>
        <source>The folder is empty.</source>
        <translation>Thư mục trống.</translation>
    </message>
    <message>
        <source>The archive is empty.</source>
        <translation>Tệp nén trống.</translation>
    </message>
    <message>
        <source>The folder could not be opened: {strerror}.</source>
        <translation>Không mở được thư mục: {strerror}.</translation>
    </message>
    <message>
        <source>It could not be opened: {strerror}.</source>
        <translation>Không mở được: {strerror}.</translation>
    </message>
    <message>
        <source>A link that leads out of the folder.</source>
        <translation>Liên kết dẫn ra ngoài thư mục.</translation>
    </message>
    <message>
        <source>A link to another part of the folder.</source>
        <translation>Liên kết đến phần khác của thư mục.</translation>
    </message>
    <message>
        <source>It looks like a key file.</source>
        <translation>Có vẻ là tệp khóa.</translation>
    </message>
    <message>
        <source>An archive inside an archive. Unpack it.</source>
        <translation>Tệp nén nằm trong tệp nén. Hãy giải nén.</translation>
    </message>
    <message>
        <source>It holds more than {most_characters} characters. Split it into parts.</source>
        <translation>Tệp có hơn {most_characters} ký tự. Hãy chia nhỏ.</translation>
    </message>
    <message>
        <source>The folder cannot be found</source>
        <translation>Không tìm thấy thư mục</translation>
    </message>
    <message>
        <source>{unread} of {total} read</source>
        <translation>Đã đọc {unread}/{total}</translation>
    </message>
    <message>
        <source>Not read yet</source>
        <translation>Chưa đọc</translation>
    </message>
    <message>
        <source>{unread} unread</source>
        <translation>{unread} chưa đọc</translation>
    </message>
    <message>
        <source>There is no library named {name}. The libraries are: {names}.</source>
        <translation>Không có thư viện tên {name}. Các thư viện hiện có: {names}.</translation>
    </message>
    <message>
        <source>{path} is not a folder. Choose the folder that holds the documents.</source>
        <translation>{path} không phải thư mục. Hãy chọn thư mục chứa tài liệu.</translation>
    </message>
    <message>
        <source>The folder holds more than {most_entries} files. Make libraries of its parts.</source>
        <translation>Thư mục có hơn {most_entries} tệp. Hãy chia thành nhiều thư viện.</translation>
    </message>
    <message>
        <source>There is a library {name} already, for {folder}. Give another name or folder.</source>
        <translation>Đã có thư viện {name} cho {folder}. Hãy chọn tên hoặc thư mục khác.</translation>
    </message>
    <message>
        <source>{path} cannot be read. Delete it, and add that library again.</source>
        <translation>Không đọc được {path}. Hãy xóa nó rồi thêm lại thư viện đó.</translation>
    </message>
    <message>
        <source>It does not exist. Check the name, or attach it again.</source>
        <translation>Tệp không tồn tại. Hãy kiểm tra tên hoặc đính kèm lại.</translation>
    </message>
    <message>
        <source>It changed while it was being read. Attach it again.</source>
        <translation>Tệp thay đổi trong lúc đọc. Hãy đính kèm lại.</translation>
    </message>
    <message>
        <source>It is not an ordinary file.</source>
        <translation>Đây không phải tệp thông thường.</translation>
    </message>
    <message>
        <source>It is empty. If it is still downloading, attach it again afterwards.</source>
        <translation>Tệp trống. Nếu còn đang tải, hãy đính kèm lại khi tải xong.</translation>
    </message>
    <message>
        <source>It is larger than {largest} MB. Split it into parts.</source>
        <translation>Tệp lớn hơn {largest} MB. Hãy chia nhỏ.</translation>
    </message>
    <message>
        <source>The models that read scans are missing. Install Quire again.</source>
        <translation>Thiếu mô hình đọc bản quét. Hãy cài lại Quire.</translation>
    </message>
    <message>
        <source>{path} could not be deleted. {reason}</source>
        <translation>Không xóa được {path}. {reason}</translation>
    </message>
    <message>
        <source>The library could not be saved in {folder}. {reason}</source>
        <translation>Không lưu được thư viện vào {folder}. {reason}</translation>
    </message>
    <message>
        <source>Reading scanned pages</source>
        <translation>Đang đọc trang quét</translation>
    </message>
    <message>
        <source>It holds no text.</source>
        <translation>Tệp không có chữ.</translation>
    </message>
    <message>
        <source>{suffix} files</source>
        <translation>tệp {suffix}</translation>
    </message>
    <message>
        <source>files with no extension</source>
        <translation>tệp không có phần mở rộng</translation>
    </message>
    <message>
        <source>Quire does not search {kind}. Use Run Python code on it, or save it as CSV.</source>
        <translation>Quire không tìm trong {kind}. Hãy dùng Chạy mã Python với tệp này, hoặc lưu thành CSV.</translation>
    </message>
    <message>
        <source>Quire does not read {kind}. Save it as PDF, DOCX, XLSX, PPTX or text.</source>
        <translation>Quire không đọc {kind}. Hãy lưu thành PDF, DOCX, XLSX, PPTX hoặc văn bản.</translation>
    </message>
    <message>
        <source>It is copy-protected (DRM), so only its seller&apos;s app can read it.</source>
        <translation>Tệp được chống sao chép (DRM), nên chỉ ứng dụng của bên bán mới đọc được.</translation>
    </message>
    <message>
        <source>It has more than {most_pixels} megapixels. Save a smaller copy.</source>
        <translation>Ảnh lớn hơn {most_pixels} megapixel. Hãy lưu bản nhỏ hơn.</translation>
    </message>
    <message>
        <source>It has more than {most_pages} pages. Split it into parts.</source>
        <translation>Tệp có hơn {most_pages} trang. Hãy chia nhỏ.</translation>
    </message>
    <message>
        <source>It is damaged, or not a picture. Save it again as PNG or JPEG.</source>
        <translation>Tệp bị hỏng hoặc không phải ảnh. Hãy lưu lại thành PNG hoặc JPEG.</translation>
    </message>
    <message>
        <source>It is damaged, or is not the kind of file that its name says. Open it and save a new copy.</source>
        <translation>Tệp bị hỏng hoặc không đúng loại như tên tệp. Hãy mở và lưu bản mới.</translation>
    </message>
    <message>
        <source>It has a password. Open it, and save a copy without one.</source>
        <translation>Tệp có mật khẩu. Hãy mở và lưu một bản không có mật khẩu.</translation>
    </message>
    <message>
        <source>It is in an older Office format than its name says. Open it and save a new copy.</source>
        <translation>Tệp ở định dạng Office cũ hơn tên tệp. Hãy mở và lưu bản mới.</translation>
    </message>
    <message>
        <source>It unpacks to more than {largest_unpacked} MB. Split it into parts.</source>
        <translation>Khi giải nén, tệp lớn hơn {largest_unpacked} MB. Hãy chia nhỏ.</translation>
    </message>
    <message>
        <source>That password is wrong.</source>
        <translation>Sai mật khẩu.</translation>
    </message>
    <message>
        <source>It needs a password.</source>
        <translation>Cần mật khẩu.</translation>
    </message>
    <message>
        <source>It is damaged, or not a PDF. Download or export it again.</source>
        <translation>Tệp bị hỏng hoặc không phải PDF. Hãy tải hoặc xuất lại.</translation>
    </message>
    <message>
        <source>{label} was edited or removed. {marks} show it as it was before.</source>
        <translation>{label} đã bị sửa hoặc gỡ bỏ. {marks} thể hiện nội dung trước đó.</translation>
    </message>
    <message>
        <source>It does not look like text, or has damaged characters. Open it in an editor and save it as UTF-8.</source>
        <translation>Tệp không giống văn bản hoặc có ký tự hỏng. Hãy mở bằng trình soạn thảo và lưu thành UTF-8.</translation>
    </message>
    <message>
        <source>formulas with no saved result</source>
        <translation>công thức chưa lưu kết quả</translation>
    </message>
    <message>
        <source>It holds more than {most_cells} cells or {most_characters} characters. Split it into parts.</source>
        <translation>Tệp có hơn {most_cells} ô hoặc {most_characters} ký tự. Hãy chia nhỏ.</translation>
    </message>
    <message>
        <source>It is from Word 95 or earlier. Open it and save it as DOCX.</source>
        <translation>Tệp của Word 95 trở về trước. Hãy mở và lưu thành DOCX.</translation>
    </message>
    <message>
        <source>no text could be read on {page_list}.</source>
        <translation>không đọc được chữ ở {page_list}.</translation>
    </message>
    <message>
        <source>The speech model could not be saved in {parent}: {strerror}.</source>
        <translation>Không lưu được mô hình giọng nói vào {parent}: {strerror}.</translation>
    </message>
    <message>
        <source>It could not be decoded into {parent}: {strerror}.</source>
        <translation>Không giải mã được vào {parent}: {strerror}.</translation>
    </message>
    <message>
        <source>Whisper tiny</source>
        <translation>Whisper tiny</translation>
    </message>
    <message>
        <source>The fastest. Only for clear English.</source>
        <translation>Nhanh nhất. Chỉ dùng cho tiếng Anh rõ ràng.</translation>
    </message>
    <message>
        <source>Whisper small</source>
        <translation>Whisper small</translation>
    </message>
    <message>
        <source>Good for English and Chinese, and fair for Vietnamese.</source>
        <translation>Tốt với tiếng Anh và tiếng Trung, tạm được với tiếng Việt.</translation>
    </message>
    <message>
        <source>Whisper large-v3-turbo</source>
        <translation>Whisper large-v3-turbo</translation>
    </message>
    <message>
        <source>The most accurate, above all for Vietnamese. It needs a fast computer.</source>
        <translation>Chính xác nhất, nhất là với tiếng Việt. Cần máy tính mạnh.</translation>
    </message>
    <message>
        <source>Downloading the speech model</source>
        <translation>Đang tải mô hình giọng nói</translation>
    </message>
    <message>
        <source>There is no speech model named {name}. Choose one of {whispers}.</source>
        <translation>Không có mô hình giọng nói tên {name}. Hãy chọn một trong {whispers}.</translation>
    </message>
    <message>
        <source>Preparing the speech model</source>
        <translation>Đang chuẩn bị mô hình giọng nói</translation>
    </message>
    <message>
        <source>It is damaged, or is not audio or video. Save a new copy as MP3 or MP4.</source>
        <translation>Tệp bị hỏng hoặc không phải âm thanh, video. Hãy lưu bản mới dạng MP3 hoặc MP4.</translation>
    </message>
    <message>
        <source>Its sound is in an encoding that Quire does not know. Save it as MP3 or MP4.</source>
        <translation>Quire không biết kiểu mã hóa âm thanh này. Hãy lưu thành MP3 hoặc MP4.</translation>
    </message>
    <message>
        <source>It is longer than {longest_hours} hours. Split it into parts.</source>
        <translation>Bản ghi dài hơn {longest_hours} giờ. Hãy chia nhỏ.</translation>
    </message>
    <message>
        <source>{authority} sent no transcript. Check that its model takes speech.</source>
        <translation>{authority} không gửi bản chép lời. Hãy kiểm tra mô hình có nhận giọng nói không.</translation>
    </message>
    <message>
        <source>Transcribing</source>
        <translation>Đang chép lời</translation>
    </message>
    <message>
        <source>It could not be transcribed. {error}</source>
        <translation>Không chép lời được. {error}</translation>
    </message>
    <message>
        <source>The speech model could not be loaded. Delete {model} to have it fetched again.</source>
        <translation>Không nạp được mô hình giọng nói. Hãy xóa {model} để tải lại.</translation>
    </message>
    <message>
        <source>Quire&apos;s copy of it is gone or damaged. Attach it again.</source>
        <translation>Bản sao của Quire đã mất hoặc bị hỏng. Hãy đính kèm lại.</translation>
    </message>
    <message>
        <source>Quire could not keep a copy of it in {store}. {reason}</source>
        <translation>Quire không lưu được bản sao của tệp vào {store}. {reason}</translation>
    </message>
    <message>
        <source>It could not be read. {reason}</source>
        <translation>Không đọc được tệp. {reason}</translation>
    </message>
    <message>
        <source>It crashed the reader, so it may be damaged. Save a new copy.</source>
        <translation>Tệp làm trình đọc bị lỗi, có thể tệp đã hỏng. Hãy lưu bản mới.</translation>
    </message>
    <message>
        <source>{path} was written by a newer Quire, so it is neither used nor changed. Update Quire.</source>
        <translation>{path} do một bản Quire mới hơn ghi, nên không được dùng và cũng không bị thay đổi. Hãy cập nhật Quire.</translation>
    </message>
    <message>
        <source>The chat history in {path} is damaged ({detail}). To save what can be read of it, quit Quire and run: quire doctor --rescue</source>
        <translation>Lịch sử trò chuyện ở {path} bị hỏng ({detail}). Để cứu phần còn đọc được, hãy thoát Quire rồi chạy: quire doctor --rescue</translation>
    </message>
    <message>
        <source>{what} cannot be saved as {name}. End the name in {suffixes}.{hint}</source>
        <translation>Không thể lưu {what} thành {name}. Tên phải kết thúc bằng {suffixes}.{hint}</translation>
    </message>
    <message>
        <source>{path} could not be saved: {strerror}. Choose another place.</source>
        <translation>Không lưu được {path}: {strerror}. Hãy chọn nơi khác.</translation>
    </message>
    <message>
        <source>A chat cannot be saved as {name}. End the name in .pdf, .docx, .md or .json.</source>
        <translation>Không thể lưu cuộc trò chuyện thành {name}. Tên phải kết thúc bằng .pdf, .docx, .md hoặc .json.</translation>
    </message>
    <message>
        <source>The disk is full. Free some space on it.</source>
        <translation>Ổ đĩa đã đầy. Hãy giải phóng bớt dung lượng.</translation>
    </message>
    <message>
        <source>Check its permissions, and that its disk is not read-only.</source>
        <translation>Hãy kiểm tra quyền truy cập, và xem ổ đĩa có ở chế độ chỉ đọc không.</translation>
    </message>
    <message>
        <source>Select at most {most_selected} characters to ask about. For a whole file, use Every page.</source>
        <translation>Chỉ chọn tối đa {most_selected} ký tự để hỏi. Với cả tệp, hãy dùng Mọi trang.</translation>
    </message>
    <message>
        <source>{labels} could not be read. The Files list says why.</source>
        <translation>Không đọc được {labels}. Lý do có trong danh sách Tệp.</translation>
    </message>
    <message>
        <source>The text that you selected in {file} cannot be read. {error}</source>
        <translation>Không đọc được đoạn bạn chọn trong {file}. {error}</translation>
    </message>
    <message>
        <source>The text that you selected is no longer in {file}. Select it again.</source>
        <translation>Đoạn bạn chọn không còn trong {file}. Hãy chọn lại.</translation>
    </message>
    <message>
        <source>{name} could not be saved in {folder}: {strerror}.</source>
        <translation>Không lưu được {name} vào {folder}: {strerror}.</translation>
    </message>
    <message>
        <source>{name} was not downloaded. {failures} Try again: what has arrived is kept.</source>
        <translation>Chưa tải được {name}. {failures} Hãy thử lại: phần đã tải vẫn được giữ.</translation>
    </message>
    <message>
        <source>It ended early.</source>
        <translation>Bị ngắt giữa chừng.</translation>
    </message>
    <message>
        <source>The download was damaged on its way, and has been deleted. Download it again.</source>
        <translation>Tệp bị hỏng khi tải và đã bị xóa. Hãy tải lại.</translation>
    </message>
    <message>
        <source>The model began to copy a passage instead of answering, so it was asked again.</source>
        <translation>Mô hình bắt đầu chép lại một đoạn thay vì trả lời, nên đã được hỏi lại.</translation>
    </message>
    <message>
        <source>The model kept repeating itself, so its reply was stopped. Try again, or reword the question.</source>
        <translation>Mô hình cứ lặp đi lặp lại, nên câu trả lời đã bị dừng. Hãy thử lại hoặc diễn đạt câu hỏi theo cách khác.</translation>
    </message>
    <message>
        <source>The model&apos;s reply exceeded the length limit, so it was stopped. Try again.</source>
        <translation>Câu trả lời của mô hình vượt quá giới hạn độ dài nên đã bị dừng. Hãy thử lại.</translation>
    </message>
    <message>
        <source>Nothing was sent to {host}. Choose another model for this chat, or try again and allow it.</source>
        <translation>Không có gì được gửi đến {host}. Hãy chọn mô hình khác cho cuộc trò chuyện này, hoặc thử lại và cho phép.</translation>
    </message>
    <message>
        <source>Sending to {host}</source>
        <translation>Đang gửi đến {host}</translation>
    </message>
    <message>
        <source>not found in any passage that the model was given</source>
        <translation>không thấy trong đoạn nào đã gửi cho mô hình</translation>
    </message>
    <message>
        <source>not found in the cited passage</source>
        <translation>không thấy trong đoạn được dẫn</translation>
    </message>
    <message>
        <source>found only in an earlier version of the file</source>
        <translation>chỉ có trong phiên bản cũ của tệp</translation>
    </message>
    <message>
        <source>unchecked: it comes from a tool&apos;s result</source>
        <translation>chưa kiểm tra: lấy từ kết quả của công cụ</translation>
    </message>
    <message>
        <source>unchecked: its source has no text to compare</source>
        <translation>chưa kiểm tra: nguồn không có văn bản để đối chiếu</translation>
    </message>
    <message>
        <source>not cited, but found in the source</source>
        <translation>không dẫn nguồn, nhưng có trong nguồn</translation>
    </message>
    <message>
        <source>To use it, attach it by itself.</source>
        <translation>Để dùng tệp này, hãy đính kèm riêng nó.</translation>
    </message>
    <message>
        <source>Its name suggests that it holds passwords or keys.</source>
        <translation>Tên tệp cho thấy tệp chứa mật khẩu hoặc khóa.</translation>
    </message>
    <message>
        <source>It appears to hold passwords, keys or tokens.</source>
        <translation>Tệp có vẻ chứa mật khẩu, khóa hoặc mã truy cập.</translation>
    </message>
    <message>
        <source>Quire had an internal error ({error_type}) while reading it. Report this bug, or save it in another format.</source>
        <translation>Quire gặp lỗi nội bộ ({error_type}) khi đọc tệp. Hãy báo lỗi này, hoặc lưu tệp ở định dạng khác.</translation>
    </message>
    <message>
        <source>Reading it exceeded the limit of {gigabytes} GB of memory. Split it into parts.</source>
        <translation>Việc đọc tệp vượt quá giới hạn {gigabytes} GB bộ nhớ. Hãy chia tệp thành nhiều phần.</translation>
    </message>
    <message>
        <source>Reading it exceeded the limit of {cpu_seconds} seconds of CPU time. Split it into parts.</source>
        <translation>Việc đọc tệp vượt quá giới hạn {cpu_seconds} giây thời gian CPU. Hãy chia tệp thành nhiều phần.</translation>
    </message>
    <message>
        <source>The reader was blocked for {stall_seconds} seconds and was stopped. Check that the file&apos;s drive is available, and retry.</source>
        <translation>Trình đọc bị treo {stall_seconds} giây nên đã bị dừng. Hãy kiểm tra ổ đĩa chứa tệp rồi thử lại.</translation>
    </message>
    <message>
        <source>The reply is incomplete, so {path} was not replaced. Ask again, or choose another file name.</source>
        <translation>Câu trả lời chưa hoàn chỉnh nên {path} không bị thay thế. Hãy hỏi lại hoặc chọn tên tệp khác.</translation>
    </message>
    <message>
        <source>{path} is an input of this chat, so it was not replaced. Choose another file name.</source>
        <translation>{path} là tệp đầu vào của cuộc trò chuyện này nên không bị thay thế. Hãy chọn tên tệp khác.</translation>
    </message>
    <message>
        <source>The disk has no room for this model. Free {short} GB, or choose a smaller one.</source>
        <translation>Ổ đĩa không đủ chỗ cho mô hình này. Hãy giải phóng {short} GB hoặc chọn mô hình nhỏ hơn.</translation>
    </message>
    <message>
        <source>Loading {name}</source>
        <translation>Đang nạp {name}</translation>
    </message>
    <message>
        <source>Measuring how fast this computer reads</source>
        <translation>Đang đo tốc độ đọc của máy này</translation>
    </message>
    <message>
        <source>The built-in model crashed, perhaps for lack of memory. Try again, or choose a smaller one.</source>
        <translation>Mô hình tích hợp bị lỗi, có thể do thiếu bộ nhớ. Hãy thử lại hoặc chọn mô hình nhỏ hơn.</translation>
    </message>
    <message>
        <source>{name} could not be loaded. It may be damaged, too large for this computer, or of a kind that is too new. {said}</source>
        <translation>Không nạp được {name}. Có thể nó bị hỏng, quá lớn với máy này hoặc thuộc loại quá mới. {said}</translation>
    </message>
    <message>
        <source>{path} cannot be opened: {strerror}. Choose the model again.</source>
        <translation>Không mở được {path}: {strerror}. Hãy chọn lại mô hình.</translation>
    </message>
    <message>
        <source>{name} is not a GGUF model. Choose another file, or download it again.</source>
        <translation>{name} không phải mô hình GGUF. Hãy chọn tệp khác hoặc tải lại.</translation>
    </message>
    <message>
        <source>{busy} Trying again in {wait} s.</source>
        <translation>{busy} Sẽ thử lại sau {wait} giây.</translation>
    </message>
    <message>
        <source>{refusal} Trying again without that.</source>
        <translation>{refusal} Đang thử lại mà không có phần đó.</translation>
    </message>
    <message>
        <source>Name the model to use. {authority} offers: {offered}.</source>
        <translation>Hãy nêu tên mô hình cần dùng. {authority} có: {offered}.</translation>
    </message>
    <message>
        <source>That is not a server address. It should look like http://localhost:8080/v1.</source>
        <translation>Đó không phải địa chỉ máy chủ. Địa chỉ có dạng http://localhost:8080/v1.</translation>
    </message>
    <message>
        <source>The address holds a password or a query. Remove it, and give the key apart.</source>
        <translation>Địa chỉ có mật khẩu hoặc tham số truy vấn. Hãy bỏ đi và nhập khóa riêng.</translation>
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
        <translation>Alibaba Model Studio (quốc tế)</translation>
    </message>
    <message>
        <source>Alibaba Model Studio (China)</source>
        <translation>Alibaba Model Studio (Trung Quốc)</translation>
    </message>
    <message>
        <source>Give the server&apos;s address, or the path of a .gguf file as the model.</source>
        <translation>Hãy nhập địa chỉ máy chủ, hoặc dùng đường dẫn tệp .gguf làm mô hình.</translation>
    </message>
    <message>
        <source>It said: {detail}</source>
        <translation>Máy chủ báo: {detail}</translation>
    </message>
    <message>
        <source>{host}&apos;s content filter refused the question or a passage.{said}</source>
        <translation>Bộ lọc nội dung của {host} từ chối câu hỏi hoặc một đoạn trích.{said}</translation>
    </message>
    <message>
        <source>Your account at {host} has no credit left. Top it up, or change model.{said}</source>
        <translation>Tài khoản của bạn ở {host} đã hết tiền. Hãy nạp thêm hoặc đổi mô hình.{said}</translation>
    </message>
    <message>
        <source>{host} did not accept the API key. Check the key and its region.{said}</source>
        <translation>{host} không chấp nhận khóa API. Hãy kiểm tra khóa và khu vực của khóa.{said}</translation>
    </message>
    <message>
        <source>{host} redirects elsewhere. Enter the server&apos;s final address.</source>
        <translation>{host} chuyển hướng đi nơi khác. Hãy nhập địa chỉ cuối cùng của máy chủ.</translation>
    </message>
    <message>
        <source>{host} refused the request.{said}</source>
        <translation>{host} từ chối yêu cầu.{said}</translation>
    </message>
    <message>
        <source>{host} does not have that model. Choose one from its list.{said}</source>
        <translation>{host} không có mô hình đó. Hãy chọn trong danh sách của máy chủ.{said}</translation>
    </message>
    <message>
        <source>{host} has no model API at that address. It usually ends in /v1.{said}</source>
        <translation>{host} không có API mô hình ở địa chỉ đó. Địa chỉ thường kết thúc bằng /v1.{said}</translation>
    </message>
    <message>
        <source>{host} reported an error.{said}</source>
        <translation>{host} báo lỗi.{said}</translation>
    </message>
    <message>
        <source>The proxy would not connect to {host}. Check your system&apos;s proxy settings.</source>
        <translation>Proxy không kết nối được tới {host}. Hãy kiểm tra cài đặt proxy của hệ thống.</translation>
    </message>
    <message>
        <source>No secure connection to {host} could be made. Check that the address should start with https, and that this computer trusts the server&apos;s certificate.</source>
        <translation>Không tạo được kết nối an toàn tới {host}. Hãy kiểm tra địa chỉ có đúng là https không, và máy này có tin cậy chứng chỉ của máy chủ không.</translation>
    </message>
    <message>
        <source>Could not reach {host}. Check that the server is running and the address is right.</source>
        <translation>Không kết nối được tới {host}. Hãy kiểm tra máy chủ đang chạy và địa chỉ đúng.</translation>
    </message>
    <message>
        <source>{host} did not answer in time. Check that it is running, and try again.</source>
        <translation>{host} không phản hồi kịp. Hãy kiểm tra máy chủ đang chạy rồi thử lại.</translation>
    </message>
    <message>
        <source>The connection to {host} broke before the reply was complete. Try again.</source>
        <translation>Kết nối tới {host} bị ngắt trước khi trả lời xong. Hãy thử lại.</translation>
    </message>
    <message>
        <source>{overrides} cannot be used: {error}. Correct it, or delete it.</source>
        <translation>Không dùng được {overrides}: {error}. Hãy sửa hoặc xóa nó.</translation>
    </message>
    <message>
        <source>The reply reached the model&apos;s length limit and is incomplete. Retry, or ask for less at once.</source>
        <translation>Câu trả lời chạm giới hạn độ dài của mô hình nên chưa trọn vẹn. Hãy thử lại hoặc hỏi ít hơn mỗi lần.</translation>
    </message>
    <message>
        <source>The server&apos;s content filter stopped the reply. Reword the question.</source>
        <translation>Bộ lọc nội dung của máy chủ đã chặn câu trả lời. Hãy diễn đạt lại câu hỏi.</translation>
    </message>
    <message>
        <source>{host} answered with something other than a model&apos;s reply, perhaps a sign-in page. Check the address and your network.</source>
        <translation>{host} trả về thứ không phải câu trả lời của mô hình, có thể là trang đăng nhập. Hãy kiểm tra địa chỉ và mạng.</translation>
    </message>
    <message>
        <source>The reply from {host} broke off before its end. Try again.</source>
        <translation>Câu trả lời từ {host} bị ngắt giữa chừng. Hãy thử lại.</translation>
    </message>
    <message>
        <source>{model} cannot see pictures, so it was given text alone.</source>
        <translation>{model} không xem được ảnh, nên chỉ được nhận văn bản.</translation>
    </message>
    <message>
        <source>{model} always thinks: Thinking cannot be switched off for it.</source>
        <translation>{model} luôn suy nghĩ: không thể tắt Suy nghĩ với mô hình này.</translation>
    </message>
    <message>
        <source>{model} thought although Thinking is off. Its server does not obey the switch.</source>
        <translation>{model} vẫn suy nghĩ dù đã tắt Suy nghĩ. Máy chủ của nó không tuân theo công tắc này.</translation>
    </message>
    <message>
        <source>{model} cannot think, so Thinking has no effect on it.</source>
        <translation>{model} không biết suy nghĩ, nên Suy nghĩ không có tác dụng.</translation>
    </message>
    <message>
        <source>Thinking is on, but {model} answered without thinking.</source>
        <translation>Đã bật Suy nghĩ, nhưng {model} trả lời mà không suy nghĩ.</translation>
    </message>
    <message>
        <source>{name} takes no thinking budget, so {model} thinks as long as it likes.</source>
        <translation>{name} không nhận hạn mức suy nghĩ, nên {model} suy nghĩ bao lâu tùy ý.</translation>
    </message>
    <message>
        <source>The API key holds characters that no key has. Paste it again.</source>
        <translation>Khóa API có ký tự không hợp lệ. Hãy dán lại.</translation>
    </message>
    <message>
        <source>{authority} sent a damaged reply. Try again.</source>
        <translation>{authority} gửi câu trả lời bị hỏng. Hãy thử lại.</translation>
    </message>
    <message>
        <source>The system&apos;s proxy address cannot be used. It should start with http:// or socks5://.</source>
        <translation>Không dùng được địa chỉ proxy của hệ thống. Địa chỉ phải bắt đầu bằng http:// hoặc socks5://.</translation>
    </message>
    <message>
        <source>Building the sandbox, once: step {at} of {steps}</source>
        <translation>Đang dựng hộp cát, chỉ một lần: bước {at}/{steps}</translation>
    </message>
    <message>
        <source>Running Python</source>
        <translation>Đang chạy Python</translation>
    </message>
    <message>
        <source>The sandbox did not start. {name} said: {said}</source>
        <translation>Hộp cát không khởi động được. {name} báo: {said}</translation>
    </message>
    <message>
        <source>{name} cannot enforce all of the sandbox&apos;s limits here. It said: {said}</source>
        <translation>{name} không áp được mọi giới hạn của hộp cát ở đây. Nó báo: {said}</translation>
    </message>
    <message>
        <source>Install Docker Desktop from docker.com, or Podman from podman.io, and start it.</source>
        <translation>Hãy cài Docker Desktop từ docker.com hoặc Podman từ podman.io, rồi khởi động.</translation>
    </message>
    <message>
        <source>Running code needs Docker or Podman, and neither is installed. {how_to_get}</source>
        <translation>Chạy mã cần Docker hoặc Podman, nhưng chưa cài cái nào. {how_to_get}</translation>
    </message>
    <message>
        <source>Docker refuses your account. Join the docker group, or set up rootless Docker.</source>
        <translation>Docker từ chối tài khoản của bạn. Hãy vào nhóm docker hoặc thiết lập Docker rootless.</translation>
    </message>
    <message>
        <source>Running code needs {name}, which is installed but not running. Start it, and try again.</source>
        <translation>Chạy mã cần {name}, đã cài nhưng chưa chạy. Hãy khởi động rồi thử lại.</translation>
    </message>
    <message>
        <source>{command} could not be started: {strerror}.</source>
        <translation>Không khởi động được {command}: {strerror}.</translation>
    </message>
    <message>
        <source>It did not answer.</source>
        <translation>Không có phản hồi.</translation>
    </message>
    <message>
        <source>The sandbox&apos;s image could not be built. It needs the internet and 2 GB of disk, once. {name} said: {last_lines}</source>
        <translation>Không dựng được ảnh hộp cát. Lần đầu cần internet và 2 GB ổ đĩa. {name} báo: {last_lines}</translation>
    </message>
    <message>
        <source>{name} is no longer in this chat&apos;s folder. Ask for it to be made again.</source>
        <translation>{name} không còn trong thư mục của cuộc trò chuyện. Hãy yêu cầu tạo lại.</translation>
    </message>
    <message>
        <source>No SandboxFusion server ran the code ({failures}). Check them under Tools &gt; Code.</source>
        <translation>Không máy chủ SandboxFusion nào chạy được mã ({failures}). Hãy kiểm tra ở Công cụ &gt; Mã.</translation>
    </message>
    <message>
        <source>SandboxFusion is sent at most {largest_upload_mb} MB of files. Remove some from the chat.</source>
        <translation>Chỉ gửi được tối đa {largest_upload_mb} MB tệp cho SandboxFusion. Hãy gỡ bớt khỏi cuộc trò chuyện.</translation>
    </message>
    <message>
        <source>That assistant has been deleted. Choose another.</source>
        <translation>Trợ lý đó đã bị xóa. Hãy chọn trợ lý khác.</translation>
    </message>
    <message>
        <source>There is no assistant named {name}. They are: {name2}.</source>
        <translation>Không có trợ lý tên {name}. Hiện có: {name2}.</translation>
    </message>
    <message>
        <source>There is an assistant named {name} already. Give another name.</source>
        <translation>Đã có trợ lý tên {name}. Hãy đặt tên khác.</translation>
    </message>
    <message>
        <source>The chat history in {path} cannot be used. {reason}</source>
        <translation>Không dùng được lịch sử trò chuyện ở {path}. {reason}</translation>
    </message>
    <message>
        <source>Another program is holding it. Close that program.</source>
        <translation>Một chương trình khác đang giữ nó. Hãy đóng chương trình đó.</translation>
    </message>
    <message>
        <source>Check the disk, and any limit on your share of it.</source>
        <translation>Hãy kiểm tra ổ đĩa và hạn mức dung lượng của bạn.</translation>
    </message>
    <message>
        <source>Another Quire is busy with {path}. Try again in a moment.</source>
        <translation>Một Quire khác đang dùng {path}. Hãy thử lại sau giây lát.</translation>
    </message>
    <message>
        <source>{path} cannot be read. {reason}</source>
        <translation>Không đọc được {path}. {reason}</translation>
    </message>
    <message>
        <source>{path} could not be saved. {reason}</source>
        <translation>Không lưu được {path}. {reason}</translation>
    </message>
    <message>
        <source>{name} could not be read ({error}), and was kept as {aside}. Correct it and give it its name back, or go on without it.</source>
        <translation>Không đọc được {name} ({error}), nên tệp được giữ lại với tên {aside}. Hãy sửa rồi đổi lại tên cũ, hoặc tiếp tục mà không dùng nó.</translation>
    </message>
    <message>
        <source>Quire could not work in {data}. {reason}</source>
        <translation>Quire không làm việc được trong {data}. {reason}</translation>
    </message>
    <message>
        <source>An assistant needs a name.</source>
        <translation>Trợ lý cần có tên.</translation>
    </message>
    <message>
        <source>a part that is damaged or missing</source>
        <translation>một phần bị hỏng hoặc bị thiếu</translation>
    </message>
    <message>
        <source>Only the first {most_tables} tables can be queried.</source>
        <translation>Chỉ có thể truy vấn {most_tables} bảng đầu tiên.</translation>
    </message>
    <message>
        <source>It has a table with more than {most_columns} columns.</source>
        <translation>Tệp có một bảng hơn {most_columns} cột.</translation>
    </message>
    <message>
        <source>{name} has stopped, or does not answer. Start it again, and then try again.</source>
        <translation>{name} đã dừng hoặc không phản hồi. Hãy khởi động lại rồi thử lại.</translation>
    </message>
    <message>
        <source>{name} went on and on in its notes, so they were cut off and may be incomplete.</source>
        <translation>{name} viết ghi chú mãi không dừng, nên ghi chú đã bị cắt và có thể chưa đầy đủ.</translation>
    </message>
    <message>
        <source>Some answers are missing for {failures}. {failures2}</source>
        <translation>Thiếu một số câu trả lời cho {failures}. {failures2}</translation>
    </message>
    <message>
        <source>The limit of {amount} was reached, so the answer may be incomplete.</source>
        <translation>Đã đến giới hạn {amount}, nên câu trả lời có thể chưa đầy đủ.</translation>
    </message>
    <message>
        <source>Nothing was saved, because memory is switched off for {name}.</source>
        <translation>Chưa lưu gì, vì {name} đang tắt ghi nhớ.</translation>
    </message>
    <message>
        <source>Nothing was saved. Send one short line: “Remember that”, followed by your own words.</source>
        <translation>Chưa lưu gì. Hãy gửi một dòng ngắn: “Hãy nhớ rằng”, rồi đến lời của bạn.</translation>
    </message>
    <message>
        <source>Nothing was saved. {error}</source>
        <translation>Chưa lưu gì. {error}</translation>
    </message>
    <message>
        <source>The model was not given the newest memories, as there is room for {memory_room} characters.</source>
        <translation>Mô hình không nhận được những ghi nhớ mới nhất, vì chỉ có chỗ cho {memory_room} ký tự.</translation>
    </message>
    <message>
        <source>The model lacked the tools of {name}, which was removed or switched off.</source>
        <translation>Mô hình không có công cụ của {name}, vì máy chủ này đã bị xóa hoặc tắt.</translation>
    </message>
    <message>
        <source>The model has room for {amount} a question, so it has yet to see {unseen}.</source>
        <translation>Mỗi câu hỏi, mô hình chỉ xem được {amount}, nên chưa xem {unseen}.</translation>
    </message>
    <message>
        <source>{n} new picture(s)</source>
        <translation>{n} ảnh mới</translation>
    </message>
    <message>
        <source>The model could not be shown {label}. {error}</source>
        <translation>Không thể cho mô hình xem {label}. {error}</translation>
    </message>
    <message>
        <source>The model copied a passage instead of answering, so its reply was stopped. Try again or, if you want the text itself, ask for a quotation.</source>
        <translation>Mô hình chép lại một đoạn thay vì trả lời, nên câu trả lời đã bị dừng. Hãy thử lại, hoặc yêu cầu trích nguyên văn nếu bạn cần chính đoạn đó.</translation>
    </message>
    <message>
        <source>The model opened no page and read no file, so nothing in this report could be checked.</source>
        <translation>Mô hình không mở trang nào và không đọc tệp nào, nên không kiểm tra được gì trong báo cáo này.</translation>
    </message>
    <message>
        <source>The report names addresses that were not opened: {unopened}.</source>
        <translation>Báo cáo nêu những địa chỉ chưa được mở: {unopened}.</translation>
    </message>
    <message>
        <source>The model wrote no search terms, so only the question&apos;s own words were searched for.</source>
        <translation>Mô hình không viết từ khóa nào, nên chỉ tìm theo các từ trong câu hỏi.</translation>
    </message>
    <message>
        <source>unchecked: it comes from text that you pasted</source>
        <translation>chưa kiểm tra: lấy từ văn bản bạn đã dán</translation>
    </message>
    <message>
        <source>out of date: the file has been edited or removed since</source>
        <translation>đã cũ: tệp đã bị sửa hoặc gỡ bỏ sau đó</translation>
    </message>
    <message>
        <source>No file in this chat is called {unknown}.</source>
        <translation>Cuộc trò chuyện này không có tệp nào tên là {unknown}.</translation>
    </message>
    <message>
        <source>The model repeated a tool call from the text that it was given. The call is shown as text and was not run.</source>
        <translation>Mô hình đã lặp lại một lệnh gọi công cụ có trong văn bản được cung cấp. Lệnh gọi này được hiển thị dưới dạng văn bản và không được chạy.</translation>
    </message>
    <message>
        <source>The connection broke. Trying again.</source>
        <translation>Kết nối bị ngắt. Đang thử lại.</translation>
    </message>
    <message>
        <source>{host} did not say how large the model&apos;s window is.</source>
        <translation>{host} không cho biết cửa sổ của mô hình lớn bao nhiêu.</translation>
    </message>
    <message>
        <source>The server sent a reply that Quire cannot read. Try again.</source>
        <translation>Máy chủ gửi một câu trả lời mà Quire không đọc được. Hãy thử lại.</translation>
    </message>
    <message>
        <source>No whole answer came from {address}. The code may or may not have run there, and was not sent again. Check the connection.</source>
        <translation>Không nhận được trả lời đầy đủ từ {address}. Mã có thể đã chạy ở đó hoặc chưa, và không được gửi lại. Hãy kiểm tra kết nối.</translation>
    </message>
    <message>
        <source>Instructions can have {longest_instructions} characters. Attach the rest as a file.</source>
        <translation>Chỉ dẫn dài tối đa {longest_instructions} ký tự. Hãy đính kèm phần còn lại thành tệp.</translation>
    </message>
    <message>
        <source>This assistant always follows the settings. Duplicate it to make your own.</source>
        <translation>Trợ lý này luôn theo cài đặt. Hãy nhân bản để tạo trợ lý riêng.</translation>
    </message>
    <message>
        <source>A memory needs some words.</source>
        <translation>Ghi nhớ không được để trống.</translation>
    </message>
    <message>
        <source>A memory can have {longest_memory} characters. Say it more briefly.</source>
        <translation>Mỗi ghi nhớ dài tối đa {longest_memory} ký tự. Hãy viết gọn hơn.</translation>
    </message>
    <message>
        <source>Memory is full at {memory_room} characters. Switch some memories off, or delete them.</source>
        <translation>Ghi nhớ đã đầy ở mức {memory_room} ký tự. Hãy tắt hoặc xóa bớt.</translation>
    </message>
    <message>
        <source>That chat has been deleted.</source>
        <translation>Cuộc trò chuyện đó đã bị xóa.</translation>
    </message>
    <message>
        <source>The chat was deleted, but may remain in {paths}. Delete that copy yourself. {reason}</source>
        <translation>Cuộc trò chuyện đã bị xóa nhưng có thể vẫn còn trong {paths}. Hãy tự xóa bản sao đó. {reason}</translation>
    </message>
    <message>
        <source>This computer has no keyring that Quire can use, so the key lasts until you quit. To keep it, unlock or install one, or set the environment variable {key_variable}.</source>
        <translation>Máy này không có kho khóa mà Quire dùng được, nên khóa chỉ còn đến khi thoát. Để giữ lại, hãy mở khóa hoặc cài kho khóa, hoặc đặt biến môi trường {key_variable}.</translation>
    </message>
    <message>
        <source>Quire</source>
        <translation>Quire</translation>
    </message>
    <message>
        <source>Deleted assistant</source>
        <translation>Trợ lý đã xóa</translation>
    </message>
    <message>
        <source>This chat uses {model}, which is no longer set up, so nothing was sent. Choose another model for this chat, or set that one up again.</source>
        <translation>Cuộc trò chuyện này dùng {model}, hiện không còn được thiết lập, nên chưa gửi gì. Hãy chọn mô hình khác hoặc thiết lập lại mô hình đó.</translation>
    </message>
    <message>
        <source>This chat has a file with a password, so thinking, tool calls, notices and unfinished replies were not saved.</source>
        <translation>Cuộc trò chuyện này có tệp đặt mật khẩu, nên phần suy nghĩ, lệnh gọi công cụ, thông báo và câu trả lời dang dở không được lưu.</translation>
    </message>
    <message>
        <source>The reply failed. The reason was not saved, because this chat has a file with a password.</source>
        <translation>Không trả lời được. Lý do không được lưu vì cuộc trò chuyện này có tệp đặt mật khẩu.</translation>
    </message>
    <message>
        <source>There is no tool named {tool}. The tools are: {registry}.</source>
        <translation>Không có công cụ tên {tool}. Các công cụ hiện có: {registry}.</translation>
    </message>
    <message>
        <source>Code can use the network, and so could send your files out.</source>
        <translation>Mã được dùng mạng, nên có thể gửi tệp của bạn ra ngoài.</translation>
    </message>
    <message>
        <source>The code printed {whole} characters, and the model saw the first {count}.</source>
        <translation>Mã đã in ra {whole} ký tự, mô hình thấy {count} ký tự đầu.</translation>
    </message>
    <message>
        <source>{label} is too long to be given whole, so this is {share} of it.{missing}</source>
        <translation>{label} quá dài để đưa toàn bộ, nên đây là {share} của tệp.{missing}</translation>
    </message>
    <message>
        <source>These parts could not be read: {places}. {reason} Ask again to have only those read.</source>
        <translation>Không đọc được các phần sau: {places}. {reason} Hãy hỏi lại để chỉ đọc những phần đó.</translation>
    </message>
    <message>
        <source>{len} of the {amount} were read earlier.</source>
        <translation>{len} trong {amount} đã được đọc trước đó.</translation>
    </message>
    <message>
        <source>{n} part(s)</source>
        <translation>{n} phần</translation>
    </message>
    <message>
        <source>Reading every page takes about {tokens} tokens, in {amount}.{done}</source>
        <translation>Đọc mọi trang tốn khoảng {tokens} token, trong {amount}.{done}</translation>
    </message>
    <message>
        <source>{n} request(s)</source>
        <translation>{n} yêu cầu</translation>
    </message>
    <message>
        <source>Reading every page: {done} of {amount} done</source>
        <translation>Đang đọc mọi trang: xong {done} trong {amount}</translation>
    </message>
    <message>
        <source>{done} of {amount} were read. Asking again goes on from there.</source>
        <translation>Đã đọc {done} trong {amount}. Hỏi lại sẽ đọc tiếp từ đó.</translation>
    </message>
    <message>
        <source>Merging {size} tokens of notes</source>
        <translation>Đang gộp {size} token ghi chú</translation>
    </message>
    <message>
        <source>The last {len} of them still had to be left out.</source>
        <translation>Vẫn phải bỏ {len} cuối của ghi chú.</translation>
    </message>
    <message>
        <source>The notes were too long for the model, so they were condensed and may have lost detail.{cut}</source>
        <translation>Ghi chú quá dài đối với mô hình, nên đã được rút gọn và có thể mất chi tiết.{cut}</translation>
    </message>
    <message>
        <source>the first {count} of {count2} characters</source>
        <translation>{count} ký tự đầu trong {count2} ký tự</translation>
    </message>
    <message>
        <source>The result of {name} was too long: the model saw {share}.</source>
        <translation>Kết quả của {name} quá dài: mô hình thấy {share}.</translation>
    </message>
    <message>
        <source>{path} cannot be read: {strerror}.</source>
        <translation>Không đọc được {path}: {strerror}.</translation>
    </message>
    <message>
        <source>{path} cannot be read. Save it as UTF-8.</source>
        <translation>Không đọc được {path}. Hãy lưu thành UTF-8.</translation>
    </message>
    <message>
        <source>{path} cannot be used. {error}</source>
        <translation>Không dùng được {path}. {error}</translation>
    </message>
    <message>
        <source>Each server needs a name.</source>
        <translation>Mỗi máy chủ cần có tên.</translation>
    </message>
    <message>
        <source>The server “{name}” is not set up correctly: {error}.</source>
        <translation>Máy chủ “{name}” chưa được thiết lập đúng: {error}.</translation>
    </message>
    <message>
        <source>It needs the environment variable {name}, which is not set.</source>
        <translation>Cần biến môi trường {name}, nhưng biến này chưa được đặt.</translation>
    </message>
    <message>
        <source>Its environment file, {env_file}, cannot be read.</source>
        <translation>Không đọc được tệp môi trường {env_file}.</translation>
    </message>
    <message>
        <source>It is longer than {longest} characters. Give only the part that lists the servers.</source>
        <translation>Nội dung dài hơn {longest} ký tự. Chỉ cần phần liệt kê các máy chủ.</translation>
    </message>
    <message>
        <source>It is not valid JSON: {error}.</source>
        <translation>JSON không hợp lệ: {error}.</translation>
    </message>
    <message>
        <source>It had ended the session. Quire is reconnecting, so try again.</source>
        <translation>Máy chủ đã kết thúc phiên. Quire đang kết nối lại, hãy thử lại.</translation>
    </message>
    <message>
        <source>It stopped.</source>
        <translation>Máy chủ đã dừng.</translation>
    </message>
    <message>
        <source>It did not answer in time. If it is only slow, give it a longer &quot;timeout&quot;.</source>
        <translation>Máy chủ không phản hồi kịp. Nếu chỉ do chậm, hãy tăng &quot;timeout&quot;.</translation>
    </message>
    <message>
        <source>It lets in only registered clients. Register one with {issuer}, and add it under &quot;oauth&quot;.</source>
        <translation>Máy chủ chỉ nhận ứng dụng đã đăng ký. Hãy đăng ký với {issuer} rồi thêm vào &quot;oauth&quot;.</translation>
    </message>
    <message>
        <source>Signing in failed: {error}.</source>
        <translation>Đăng nhập không thành: {error}.</translation>
    </message>
    <message>
        <source>It refused access (HTTP {status}). Check its key.</source>
        <translation>Máy chủ từ chối truy cập (HTTP {status}). Hãy kiểm tra khóa.</translation>
    </message>
    <message>
        <source>Its address or a header holds a character that cannot be sent.</source>
        <translation>Địa chỉ hoặc một header có ký tự không gửi được.</translation>
    </message>
    <message>
        <source>It cannot be reached ({error}). Check its address, and that it is running.</source>
        <translation>Không kết nối được ({error}). Hãy kiểm tra địa chỉ và xem máy chủ có đang chạy không.</translation>
    </message>
    <message>
        <source>It answered HTTP {status}. Check its address.</source>
        <translation>Máy chủ trả về HTTP {status}. Hãy kiểm tra địa chỉ.</translation>
    </message>
    <message>
        <source>Its answer was cut off or damaged.</source>
        <translation>Câu trả lời của nó bị cắt ngang hoặc bị hỏng.</translation>
    </message>
    <message>
        <source>It answered with an error: {error}</source>
        <translation>Máy chủ báo lỗi: {error}</translation>
    </message>
    <message>
        <source>Its answer does not follow the protocol.</source>
        <translation>Phản hồi không đúng giao thức.</translation>
    </message>
    <message>
        <source>{title} is needed.</source>
        <translation>Cần nhập {title}.</translation>
    </message>
    <message>
        <source>{title} should be a number.</source>
        <translation>{title} phải là số.</translation>
    </message>
    <message>
        <source>The model lacked the tools of your MCP servers. If your keyring asks to be unlocked, do that.</source>
        <translation>Mô hình không có công cụ của các máy chủ MCP của bạn. Nếu kho khóa yêu cầu mở khóa, hãy mở.</translation>
    </message>
    <message>
        <source>There is already a server named {taken}. Rename this one, or remove that one.</source>
        <translation>Đã có máy chủ tên {taken}. Hãy đổi tên máy chủ này hoặc gỡ máy chủ kia.</translation>
    </message>
    <message>
        <source>Your MCP servers could not be saved to {path}: {strerror}.</source>
        <translation>Không lưu được các máy chủ MCP vào {path}: {strerror}.</translation>
    </message>
    <message>
        <source>The connection was lost. Reconnecting.</source>
        <translation>Mất kết nối. Đang kết nối lại.</translation>
    </message>
    <message>
        <source>It is not connected. {problem}</source>
        <translation>Chưa kết nối. {problem}</translation>
    </message>
    <message>
        <source>It keeps stopping.</source>
        <translation>Máy chủ cứ dừng liên tục.</translation>
    </message>
    <message>
        <source>It said: {telling}</source>
        <translation>Máy chủ báo: {telling}</translation>
    </message>
    <message>
        <source>Waiting for MCP servers to start</source>
        <translation>Đang chờ máy chủ MCP khởi động</translation>
    </message>
    <message>
        <source>The model lacked the tools of {name}, which has not finished starting.</source>
        <translation>Mô hình không có công cụ của {name}, vì máy chủ này chưa khởi động xong.</translation>
    </message>
    <message>
        <source>The model lacked the tools of {name}. {problem}</source>
        <translation>Mô hình không có công cụ của {name}. {problem}</translation>
    </message>
    <message>
        <source>Sign in to {host} in your browser.</source>
        <translation>Hãy đăng nhập {host} trong trình duyệt.</translation>
    </message>
    <message>
        <source>If you registered its client with {issuer}, add that under &quot;oauth&quot; as &quot;issuer&quot;.</source>
        <translation>Nếu bạn đã đăng ký ứng dụng với {issuer}, hãy thêm địa chỉ đó vào &quot;oauth&quot; làm &quot;issuer&quot;.</translation>
    </message>
    <message>
        <source>This computer has no keyring that Quire can use, so secrets and sign-ins last until you quit. To keep them, unlock or install one.</source>
        <translation>Máy này không có kho khóa mà Quire dùng được, nên bí mật và phiên đăng nhập chỉ còn đến khi thoát. Để giữ lại, hãy mở khóa hoặc cài kho khóa.</translation>
    </message>
    <message>
        <source>The connection broke.</source>
        <translation>Kết nối bị ngắt.</translation>
    </message>
    <message>
        <source>It keeps printing text that is not MCP. Check its command.</source>
        <translation>Máy chủ cứ in ra văn bản không phải MCP. Hãy kiểm tra lệnh.</translation>
    </message>
    <message>
        <source>Its folder, {folder}, does not exist.</source>
        <translation>Thư mục {folder} không tồn tại.</translation>
    </message>
    <message>
        <source>{name} was not found. Install {comes_with}, or give its full path.</source>
        <translation>Không tìm thấy {name}. Hãy cài {comes_with} hoặc nhập đường dẫn đầy đủ.</translation>
    </message>
    <message>
        <source>That takes a model. Set one up.</source>
        <translation>Việc này cần mô hình. Hãy thiết lập.</translation>
    </message>
    <message>
        <source>In your tools folder, {problem}</source>
        <translation>Trong thư mục công cụ của bạn, {problem}</translation>
    </message>
    <message>
        <source>There is no tool named {name}, so it was left out. Its file belongs in {folder}.</source>
        <translation>Không có công cụ nào tên là {name}, nên đã bỏ qua. Tệp của nó cần nằm trong {folder}.</translation>
    </message>
    <message>
        <source>It has not finished loading. Move slow work into the tool&apos;s call().</source>
        <translation>Chưa nạp xong. Hãy chuyển phần việc chậm vào call() của công cụ.</translation>
    </message>
    <message>
        <source>{owner} has a tool named {name} already. Rename it.</source>
        <translation>{owner} đã có công cụ tên {name}. Hãy đổi tên.</translation>
    </message>
    <message>
        <source>It cannot be read: {strerror}.</source>
        <translation>Không đọc được: {strerror}.</translation>
    </message>
    <message>
        <source>It has no class with @register_tool.</source>
        <translation>Không có lớp nào dùng @register_tool.</translation>
    </message>
    <message>
        <source>The model had room for {sent} of the {sent2} pictures from {tool}.</source>
        <translation>Mô hình chỉ xem được {sent} trong {sent2} ảnh từ {tool}.</translation>
    </message>
    <message>
        <source>The model has asked for pictures already for this question, and each try may be billed.</source>
        <translation>Mô hình đã yêu cầu tạo ảnh cho câu hỏi này rồi, và mỗi lần thử có thể bị tính phí.</translation>
    </message>
    <message>
        <source>No picture came. {error}</source>
        <translation>Không nhận được ảnh. {error}</translation>
    </message>
    <message>
        <source>In your skills folder, {problem}</source>
        <translation>Trong thư mục kỹ năng của bạn, {problem}</translation>
    </message>
    <message>
        <source>This chat holds private material, and the text below would go to {provider}.</source>
        <translation>Cuộc trò chuyện này có tài liệu riêng tư, và nội dung dưới đây sẽ được gửi tới {provider}.</translation>
    </message>
    <message>
        <source>The model wrote this address itself, so it could carry this chat&apos;s private text to {site}. Allowing it for the chat, or always, covers only that site.</source>
        <translation>Mô hình tự viết địa chỉ này, nên nó có thể mang nội dung riêng tư của cuộc trò chuyện tới {site}. Việc cho phép trong cuộc trò chuyện, hay luôn cho phép, chỉ áp dụng cho trang đó.</translation>
    </message>
    <message>
        <source>Pages were not summarised, so the model got their best passages. {error}</source>
        <translation>Các trang chưa được tóm tắt, nên mô hình nhận những đoạn sát nhất của chúng. {error}</translation>
    </message>
    <message>
        <source>No text could be read in it.</source>
        <translation>Không đọc được chữ nào trong đó.</translation>
    </message>
    <message>
        <source>Writing the backup</source>
        <translation>Đang ghi bản sao lưu</translation>
    </message>
    <message>
        <source>Restoring this backup needs {needed} GB free. Make room first.</source>
        <translation>Khôi phục bản sao lưu này cần {needed} GB trống. Hãy dọn chỗ trước.</translation>
    </message>
    <message>
        <source>Unpacking the backup</source>
        <translation>Đang giải nén bản sao lưu</translation>
    </message>
    <message>
        <source>Files that could not be read</source>
        <translation>Tệp không đọc được</translation>
    </message>
    <message>
        <source>That is not a Quire backup. For an export from ChatGPT or Claude, use Import chats.</source>
        <translation>Đó không phải bản sao lưu của Quire. Với bản xuất từ ChatGPT hoặc Claude, hãy dùng Nhập cuộc trò chuyện.</translation>
    </message>
    <message>
        <source>it should not hold {name}</source>
        <translation>lẽ ra không có {name}</translation>
    </message>
    <message>
        <source>it was packed again by another program</source>
        <translation>đã bị chương trình khác nén lại</translation>
    </message>
    <message>
        <source>{name} is too large or misplaced</source>
        <translation>{name} quá lớn hoặc sai vị trí</translation>
    </message>
    <message>
        <source>A backup can hold {most_files} files and {most_bytes} GB, and this is more.</source>
        <translation>Bản sao lưu chứa tối đa {most_files} tệp và {most_bytes} GB, và lần này đã vượt quá.</translation>
    </message>
    <message>
        <source>Copying your chats</source>
        <translation>Đang sao chép các cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Replies that were still being written, and their questions</source>
        <translation>Câu trả lời còn đang viết, cùng câu hỏi</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>Thư viện</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>Máy chủ MCP</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>Trợ lý</translation>
    </message>
    <message>
        <source>Memories</source>
        <translation>Ghi nhớ</translation>
    </message>
    <message>
        <source>Copies of attached files</source>
        <translation>Bản sao tệp đính kèm</translation>
    </message>
    <message>
        <source>Files that tools made</source>
        <translation>Tệp do công cụ tạo</translation>
    </message>
    <message>
        <source>Files of your own tools and skills</source>
        <translation>Tệp công cụ và kỹ năng riêng của bạn</translation>
    </message>
    <message>
        <source>Chats</source>
        <translation>Cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Files with a name or place that cannot be restored</source>
        <translation>Tệp có tên hoặc vị trí không khôi phục được</translation>
    </message>
    <message>
        <source>Hidden files and key files among your tools and skills</source>
        <translation>Tệp ẩn và tệp khóa trong công cụ và kỹ năng</translation>
    </message>
    <message>
        <source>Links, which were not followed</source>
        <translation>Liên kết, không được lần theo</translation>
    </message>
    <message>
        <source>Attached files</source>
        <translation>Tệp đính kèm</translation>
    </message>
    <message>
        <source>Pictures and recordings</source>
        <translation>Ảnh và bản ghi</translation>
    </message>
    <message>
        <source>Uses of tools, such as searches and code</source>
        <translation>Lượt dùng công cụ, như tìm kiếm và chạy mã</translation>
    </message>
    <message>
        <source>Other kinds of content</source>
        <translation>Các loại nội dung khác</translation>
    </message>
    <message>
        <source>Not imported: {omitted}.</source>
        <translation>Không nhập: {omitted}.</translation>
    </message>
    <message>
        <source>The export has no reply in words here.</source>
        <translation>Bản xuất không có câu trả lời bằng chữ ở đây.</translation>
    </message>
    <message>
        <source>{name} has no conversations.json. If it holds other ZIP files, unpack it and choose those.</source>
        <translation>{name} không có conversations.json. Nếu bên trong có các tệp ZIP khác, hãy giải nén và chọn chúng.</translation>
    </message>
    <message>
        <source>{name} is packed in an unusual way. Unpack it, and choose the JSON files.</source>
        <translation>{name} được nén theo cách lạ. Hãy giải nén và chọn các tệp JSON.</translation>
    </message>
    <message>
        <source>{name} is damaged, or is not an export from ChatGPT or Claude, so nothing was imported. Choose the ZIP as you downloaded it, or its conversations.json.</source>
        <translation>{name} bị hỏng hoặc không phải bản xuất từ ChatGPT hay Claude, nên chưa nhập gì. Hãy chọn tệp ZIP như khi tải về, hoặc tệp conversations.json trong đó.</translation>
    </message>
    <message>
        <source>{name} holds more than {most_bytes} GB of text. Import it in parts.</source>
        <translation>{name} có hơn {most_bytes} GB văn bản. Hãy nhập từng phần.</translation>
    </message>
    <message>
        <source>Reading the export</source>
        <translation>Đang đọc bản xuất</translation>
    </message>
    <message>
        <source>{name} has no conversation that Quire can read, so nothing was imported. Choose an export from ChatGPT or Claude.</source>
        <translation>{name} không có cuộc trò chuyện nào Quire đọc được, nên chưa nhập gì. Hãy chọn bản xuất từ ChatGPT hoặc Claude.</translation>
    </message>
    <message>
        <source>Conversations that could not be read</source>
        <translation>Cuộc trò chuyện không đọc được</translation>
    </message>
    <message>
        <source>Empty conversations</source>
        <translation>Cuộc trò chuyện trống</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>Đã hủy.</translation>
    </message>
    <message>
        <source>Adding chats</source>
        <translation>Đang thêm cuộc trò chuyện</translation>
    </message>
    <message>
        <source>Making the chats searchable</source>
        <translation>Đang lập chỉ mục tìm kiếm</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>Chưa có tiêu đề</translation>
    </message>
    <message>
        <source>Chats that gained messages or files</source>
        <translation>Cuộc trò chuyện có thêm tin nhắn hoặc tệp</translation>
    </message>
    <message>
        <source>Chats that you have already</source>
        <translation>Cuộc trò chuyện bạn đã có</translation>
    </message>
    <message>
        <source>Servers that would be sent your text</source>
        <translation>Máy chủ sẽ nhận nội dung của bạn</translation>
    </message>
    <message>
        <source>Own tools, which run as programs</source>
        <translation>Công cụ riêng, chạy như chương trình</translation>
    </message>
    <message>
        <source>Tools that are switched on</source>
        <translation>Công cụ đang bật</translation>
    </message>
    <message>
        <source>Folders that libraries read</source>
        <translation>Thư mục mà thư viện đọc</translation>
    </message>
    <message>
        <source>Skills</source>
        <translation>Kỹ năng</translation>
    </message>
    <message>
        <source>Descriptions of servers and models</source>
        <translation>Mô tả máy chủ và mô hình</translation>
    </message>
    <message>
        <source>Other settings</source>
        <translation>Cài đặt khác</translation>
    </message>
    <message>
        <source>Adding the set-up</source>
        <translation>Đang thêm thiết lập</translation>
    </message>
    <message>
        <source>Checking the backup</source>
        <translation>Đang kiểm tra bản sao lưu</translation>
    </message>
    <message>
        <source>Copies of attached files that had been altered</source>
        <translation>Bản sao tệp đính kèm đã bị sửa đổi</translation>
    </message>
    <message>
        <source>Files that tools made, whose names are taken</source>
        <translation>Tệp do công cụ tạo bị trùng tên</translation>
    </message>
    <message>
        <source>Parts of the set-up that you have already</source>
        <translation>Phần thiết lập bạn đã có</translation>
    </message>
    <message>
        <source>MCP servers, whose file cannot be read</source>
        <translation>Máy chủ MCP, do không đọc được tệp</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Cài đặt</translation>
    </message>
    <message>
        <source>Settings that you have chosen otherwise</source>
        <translation>Cài đặt bạn đã chọn khác</translation>
    </message>
    <message>
        <source>Model servers, without their keys</source>
        <translation>Máy chủ mô hình, không kèm khóa</translation>
    </message>
    <message>
        <source>MCP servers, which wait for your approval</source>
        <translation>Máy chủ MCP, đang chờ bạn duyệt</translation>
    </message>
    <message>
        <source>The backup was made before all of its files were listed. Attach it again.</source>
        <translation>Bản sao lưu được tạo khi chưa liệt kê hết các tệp trong đó. Hãy đính kèm lại.</translation>
    </message>
    <message>
        <source>Only http and https addresses can be opened, and not {scheme}.</source>
        <translation>Chỉ mở được địa chỉ http và https, không mở được {scheme}.</translation>
    </message>
    <message>
        <source>{quoted} is not a web address. It should look like https://example.com/page.</source>
        <translation>{quoted} không phải địa chỉ web. Địa chỉ có dạng https://example.com/page.</translation>
    </message>
    <message>
        <source>Check the connection, or try later.</source>
        <translation>Hãy kiểm tra kết nối, hoặc thử lại sau.</translation>
    </message>
    <message>
        <source>The key holds characters that no key has. Paste it again.</source>
        <translation>Khóa có ký tự không hợp lệ. Hãy dán lại.</translation>
    </message>
    <message>
        <source>{host} has no such page (HTTP {status_code}).</source>
        <translation>{host} không có trang đó (HTTP {status_code}).</translation>
    </message>
    <message>
        <source>The certificate of {host} cannot be trusted.</source>
        <translation>Không thể tin cậy chứng chỉ của {host}.</translation>
    </message>
    <message>
        <source>It is larger than {most_bytes} MB. Download it yourself, and attach the file.</source>
        <translation>Nội dung lớn hơn {most_bytes} MB. Hãy tự tải về rồi đính kèm.</translation>
    </message>
    <message>
        <source>The system&apos;s proxy cannot be used. It should start with http:// or socks5://.</source>
        <translation>Không dùng được proxy của hệ thống. Địa chỉ phải bắt đầu bằng http:// hoặc socks5://.</translation>
    </message>
    <message>
        <source>No site named {host} was found. Check the address and the connection.</source>
        <translation>Không tìm thấy trang {host}. Hãy kiểm tra địa chỉ và kết nối.</translation>
    </message>
    <message>
        <source>A VPN hides where {host} leads, so only its https:// address can be opened.</source>
        <translation>VPN che mất nơi {host} dẫn tới, nên chỉ mở được địa chỉ https:// của nó.</translation>
    </message>
    <message>
        <source>{host} is on this computer or a private network. Such an address is opened only as the user typed it.</source>
        <translation>{host} nằm trên máy này hoặc mạng riêng. Địa chỉ như vậy chỉ được mở đúng như người dùng đã gõ.</translation>
    </message>
    <message>
        <source>{host} sent no picture. Check that {model} makes pictures.</source>
        <translation>{host} không gửi ảnh. Hãy kiểm tra {model} có tạo ảnh không.</translation>
    </message>
    <message>
        <source>{host} did not finish the picture in time.</source>
        <translation>{host} không tạo xong ảnh kịp lúc.</translation>
    </message>
    <message>
        <source>{host} sent a reply that Quire cannot read. Check its address.</source>
        <translation>{host} gửi phản hồi mà Quire không đọc được. Hãy kiểm tra địa chỉ.</translation>
    </message>
    <message>
        <source>The picture was made, but could not be downloaded. {error}{where}</source>
        <translation>Ảnh đã được tạo nhưng không tải về được. {error}{where}</translation>
    </message>
    <message>
        <source>Jina Reader is not allowed to read that site.</source>
        <translation>Jina Reader không được phép đọc trang đó.</translation>
    </message>
    <message>
        <source>Jina Reader could not get it: {value}</source>
        <translation>Jina Reader không lấy được: {value}</translation>
    </message>
    <message>
        <source>Jina Reader found no text there.</source>
        <translation>Jina Reader không thấy chữ nào ở đó.</translation>
    </message>
    <message>
        <source>The page is larger than {largest_html} MB. Save it, and attach the file.</source>
        <translation>Trang lớn hơn {largest_html} MB. Hãy lưu lại rồi đính kèm.</translation>
    </message>
    <message>
        <source>The page has no text. If scripts draw it, Jina Reader can help: see Tools &gt; Web.</source>
        <translation>Trang không có chữ. Nếu trang do script dựng, Jina Reader có thể giúp: xem Công cụ &gt; Web.</translation>
    </message>
    <message>
        <source>It is not a page or a document, but {one_line}.</source>
        <translation>Đây không phải trang web hay tài liệu, mà là {one_line}.</translation>
    </message>
    <message>
        <source>something else</source>
        <translation>thứ khác</translation>
    </message>
    <message>
        <source>Crossref sent a reply that Quire cannot read.</source>
        <translation>Crossref gửi phản hồi mà Quire không đọc được.</translation>
    </message>
    <message>
        <source>arXiv could not answer that query.</source>
        <translation>arXiv không trả lời được truy vấn đó.</translation>
    </message>
    <message>
        <source>SearXNG does not give JSON. Its owner should add json to search.formats in settings.yml.</source>
        <translation>SearXNG không trả JSON. Chủ máy cần thêm json vào search.formats trong settings.yml.</translation>
    </message>
    <message>
        <source>The engines behind SearXNG did not answer: {reasons}.</source>
        <translation>Các công cụ tìm kiếm của SearXNG không phản hồi: {reasons}.</translation>
    </message>
    <message>
        <source>DuckDuckGo sent a page that Quire cannot read. Set up Serper or SearXNG.</source>
        <translation>DuckDuckGo gửi trang mà Quire không đọc được. Hãy thiết lập Serper hoặc SearXNG.</translation>
    </message>
    <message>
        <source>{service} has no credit left. Top it up, or remove its key.</source>
        <translation>{service} đã hết tiền. Hãy nạp thêm hoặc gỡ khóa.</translation>
    </message>
    <message>
        <source>{service} has hit its rate limit. Wait a little, and try again.</source>
        <translation>{service} đã chạm giới hạn tần suất. Hãy chờ một lát rồi thử lại.</translation>
    </message>
    <message>
        <source>{service} refused the request (HTTP {status}). If it has a key, check that.</source>
        <translation>{service} từ chối yêu cầu (HTTP {status}). Nếu có khóa, hãy kiểm tra.</translation>
    </message>
    <message>
        <source>{service} answered HTTP {status}.</source>
        <translation>{service} trả về HTTP {status}.</translation>
    </message>
    <message>
        <source>{service} sent a reply that Quire cannot read.</source>
        <translation>{service} gửi phản hồi mà Quire không đọc được.</translation>
    </message>
    <message>
        <source>{n} page(s)</source>
        <translation>{n} trang</translation>
    </message>
    <message>
        <source>{n} slide(s)</source>
        <translation>{n} trang chiếu</translation>
    </message>
    <message>
        <source>{n} section(s)</source>
        <translation>{n} phần</translation>
    </message>
    <message>
        <source>page {ranges}</source>
        <translation>trang {ranges}</translation>
    </message>
    <message>
        <source>pages {ranges}</source>
        <translation>trang {ranges}</translation>
    </message>
    <message>
        <source>{n} step(s)</source>
        <translation>{n} bước</translation>
    </message>
    <message>
        <source>{n} of {amount}</source>
        <translation>{n}/{amount}</translation>
    </message>
    <message>
        <source>{n} page(s) opened</source>
        <translation>đã mở {n} trang</translation>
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
        <translation>{host} đang giới hạn yêu cầu.{said}</translation>
    </message>
    <message>
        <source>{host} is having trouble (HTTP {status}).{said}</source>
        <translation>{host} đang gặp sự cố (HTTP {status}).{said}</translation>
    </message>
    <message>
        <source>{host} did not answer in time.</source>
        <translation>{host} không phản hồi kịp.</translation>
    </message>
    <message>
        <source>{host} redirects without end.</source>
        <translation>{host} chuyển hướng không dứt.</translation>
    </message>
    <message>
        <source>{host} could not be reached.</source>
        <translation>Không kết nối được tới {host}.</translation>
    </message>
    <message>
        <source>{host} sent a broken reply.</source>
        <translation>{host} gửi phản hồi bị hỏng.</translation>
    </message>
    <message>
        <source>{host} answered HTTP {status}</source>
        <translation>{host} trả về HTTP {status}</translation>
    </message>
    <message>
        <source>{host} broke off before the end of its reply.</source>
        <translation>{host} bị ngắt trước khi trả lời xong.</translation>
    </message>
    <message>
        <source>The library {name} was not searched: {folder} cannot be found.</source>
        <translation>Chưa tìm trong thư viện {name}: không thấy {folder}.</translation>
    </message>
    <message>
        <source>The library {name} was not searched. {problem}</source>
        <translation>Chưa tìm trong thư viện {name}. {problem}</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) still being read: {files}.</source>
        <translation>{name} có {n} tệp còn đang đọc: {files}.</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) that could not be read: {files}.</source>
        <translation>{name} có {n} tệp không đọc được: {files}.</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) read only in part: {files}.</source>
        <translation>{name} có {n} tệp mới đọc được một phần: {files}.</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) left out: {files}.</source>
        <translation>{name} có {n} tệp bị bỏ qua: {files}.</translation>
    </message>
    <message>
        <source>{name} has {n} file(s) left out as passwords or keys: {files}.</source>
        <translation>{name} có {n} tệp bị bỏ qua vì chứa mật khẩu hoặc khóa: {files}.</translation>
    </message>
    <message>
        <source>{n} question(s)</source>
        <translation>{n} câu hỏi</translation>
    </message>
    <message>
        <source>Left out: {page_list}.</source>
        <translation>Đã bỏ qua: {page_list}.</translation>
    </message>
    <message>
        <source>{n} s</source>
        <translation>{n} giây</translation>
    </message>
    <message>
        <source>{n} min</source>
        <translation>{n} phút</translation>
    </message>
    <message>
        <source>{n} s of {amount}</source>
        <translation>{n} giây/{amount}</translation>
    </message>
    <message>
        <source>{n} min of {amount}</source>
        <translation>{n} phút/{amount}</translation>
    </message>
    <message>
        <source>Quickest. For finding facts on a modest laptop.</source>
        <translation>Nhanh nhất. Để tra cứu trên máy xách tay phổ thông.</translation>
    </message>
    <message>
        <source>The balance of speed and care for most computers.</source>
        <translation>Cân bằng tốc độ và chất lượng cho đa số máy.</translation>
    </message>
    <message>
        <source>Better with tables and reasoning. Slow without a GPU.</source>
        <translation>Giỏi hơn về bảng và suy luận. Chậm nếu không có GPU.</translation>
    </message>
    <message>
        <source>The strongest, and quick for its size.</source>
        <translation>Mạnh nhất, và nhanh so với kích thước.</translation>
    </message>
</context>
</TS>
