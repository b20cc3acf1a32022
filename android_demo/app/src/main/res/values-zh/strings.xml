<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="describe">描述</string>
  <string name="choose">选择照片</string>
  <string name="language">中文</string>
  <string name="benchmark">性能测试</string>
  <string name="welcome">请对准相机，然后按“描述”或音量键。要读文字，请使用 seesay 网页版。</string>
  <string name="welcome_no_keys">请对准相机，然后按“描述”。要读文字，请使用 seesay 网页版。</string>
  <string name="print_elsewhere">这看起来是文字，这个应用读不了。seesay 网页版可以读，也能离线使用。</string>
  <string name="warning">我可能会说错，请不要用我来辨认药品、钱币或过马路。</string>
  <string name="camera_refused">没有权限，我无法使用相机。请按“描述”重新授权，或在设置中允许。你仍然可以选择照片。</string>
  <string name="camera_failed">相机无法使用。请关闭其他使用相机的应用，再按一次“描述”。</string>
  <string name="no_gallery">这部手机没有可以选择照片的应用。</string>
  <string name="no_voice">没有可用的离线中文语音。请在设置的“文字转语音”中安装。</string>
  <string name="other_voice_missing">没有可用的离线英文语音。请在设置的“文字转语音”中安装。</string>
  <string name="muted">声音已关闭。请按音量加键。</string>
  <string name="paused">已暂停，相机已关闭。</string>
  <string name="landscape">横屏。</string>
  <string name="portrait">竖屏。</string>
  <string name="bench_run">开始测试</string>
  <string name="bench_share">分享结果</string>
  <string name="bench_running">正在测试，可能需要几分钟。</string>
  <string name="bench_stopped">测试已停止。</string>
  <string name="bench_row">%1$d 个线程：每次描述需要 %2$.0f 毫秒。</string>
</resources>
