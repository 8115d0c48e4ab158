#pragma once

#include <QComboBox>
#include <QPointer>

namespace lockscope {

class Deployment;
class Keyspace;
class Node;

/// Selects the master on which a script runs. Hidden if there are fewer than two masters.
class NodeChooser : public QComboBox {
    Q_OBJECT

public:
    explicit NodeChooser(QWidget* parent = nullptr);

    void setDeployment(Deployment* deployment);
    /// Returns null if no node is selected.
    Node* getSelectedNode() const;
    /// With a single keyspace, such as a Cluster, selects the master that owns the first of `keys` and disables the
    /// combo box.
    void selectNodeForKeys(const QByteArrayList& keys);

signals:
    void nodeChanged();

private:
    QList<Keyspace*> getDistinctKeyspaces() const;
    void repopulate();

    QPointer<Deployment> m_deployment;
    QList<QPointer<Node>> m_nodes;
    QByteArrayList m_keys;
};

} // namespace lockscope
