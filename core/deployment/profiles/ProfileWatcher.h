#pragma once

#include <QDateTime>
#include <QTimer>

namespace lockscope {

/// Emits changed() when any process writes the saved connections or their server identities.
class ProfileWatcher : public QObject {
    Q_OBJECT

public:
    explicit ProfileWatcher(QObject* parent);

signals:
    void changed();

private:
    void pollFile();

    QTimer m_pollTimer;
    std::pair<QDateTime, qint64> m_fileSignature;
};

} // namespace lockscope
