#pragma once

#include <QListWidget>

namespace lockscope {

class LockSource;

/// Lists the health of each node, with replicas below their master. A node's row is its index in the deployment's
/// server list.
class NodeList : public QListWidget {
    Q_OBJECT

public:
    explicit NodeList(QWidget* parent = nullptr);

    /// `source` may be null.
    void refresh(const LockSource* source);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
};

} // namespace lockscope
