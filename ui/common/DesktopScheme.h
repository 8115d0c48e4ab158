#pragma once

#include <QObject>

class QDBusVariant;

namespace lockscope {

/// Detects whether the desktop uses a dark color scheme. Qt 6.4 has no color scheme API, and on GNOME its palette is
/// always light, so this class queries the XDG settings portal. Without a portal, it uses Qt's initial palette.
class DesktopScheme : public QObject {
    Q_OBJECT

public:
    /// Must be constructed before the application's palette is changed.
    explicit DesktopScheme(QObject* parent = nullptr);

    bool isDark() const { return m_isDark; }

signals:
    void changed();

private slots:
    void onSetting(const QString& group, const QString& key, const QDBusVariant& value);

private:
    bool m_isDark;
};

} // namespace lockscope
