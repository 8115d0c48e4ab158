#pragma once

#include "ui/common/DesktopScheme.h"

class QMenu;

namespace lockscope {

/// The appearance, text size and language settings. They are persisted and apply to the whole application.
class Preferences : public QObject {
    Q_OBJECT

public:
    /// Applies the saved settings.
    explicit Preferences(QObject* parent = nullptr);

    void addActionsTo(QMenu* menu);

signals:
    /// Strings are translated when widgets are constructed, so the receiver must recreate its windows.
    void languageChanged();

private:
    void applyAppearance() const;
    void zoomBy(int steps, const QMenu* menu);

    double m_basePointSize;
    DesktopScheme m_desktopScheme;
};

} // namespace lockscope
