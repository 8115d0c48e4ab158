#include "ui/workbench/NodeChooser.h"

#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/script/model/ScriptRunner.h"

namespace lockscope {

NodeChooser::NodeChooser(QWidget* parent)
    : QComboBox(parent)
{
    setObjectName("nodeChooser");
    setAccessibleName(Tr::tr("Node to run on"));
    setToolTip(Tr::tr("The node to run on. In a Cluster, a script that has keys goes to the node that owns them."));
    setSizeAdjustPolicy(AdjustToContents);
    connect(this, &QComboBox::currentIndexChanged, this, &NodeChooser::nodeChanged);
}

void NodeChooser::setDeployment(Deployment* deployment)
{
    if (m_deployment)
        m_deployment->disconnect(this);
    m_deployment = deployment;
    if (deployment)
        connect(deployment, &Deployment::topologyChanged, this, &NodeChooser::repopulate);
    repopulate();
}

Node* NodeChooser::getSelectedNode() const
{
    return m_nodes.value(currentIndex());
}

void NodeChooser::selectNodeForKeys(const QByteArrayList& keys)
{
    m_keys = keys;
    const QList<Keyspace*> keyspaces = getDistinctKeyspaces();
    const bool isDeterminedByKeys = keyspaces.size() == 1 && !keys.isEmpty();
    setDisabled(isDeterminedByKeys);
    if (isDeterminedByKeys)
        setCurrentIndex(int(m_nodes.indexOf(keyspaces.first()->getMasterForKey(keys.first()))));
}

QList<Keyspace*> NodeChooser::getDistinctKeyspaces() const
{
    QList<Keyspace*> keyspaces = m_deployment ? m_deployment->keyspaces() : QList<Keyspace*>();
    keyspaces.removeIf([this](const Keyspace* keyspace) { return m_deployment->isDuplicate(keyspace); });
    return keyspaces;
}

void NodeChooser::repopulate()
{
    // Preserve the selected node or, after a failover, its keyspace, so that the selection never moves to an unrelated
    // server.
    const Node* selectedNode = getSelectedNode();
    const QVariant selectedKeyspace = currentData();
    QSignalBlocker signalBlocker(this);
    clear();
    m_nodes.clear();
    for (const Keyspace* keyspace : getDistinctKeyspaces()) {
        for (Node* master : keyspace->masters()) {
            m_nodes.append(master);
            addItem(formatNodeLocation(*m_deployment, *master), quintptr(keyspace));
        }
    }
    const qsizetype selectedIndex = m_nodes.indexOf(selectedNode);
    setCurrentIndex(selectedIndex >= 0 ? int(selectedIndex) : std::max(findData(selectedKeyspace), 0));
    selectNodeForKeys(m_keys);
    setVisible(count() > 1);
    signalBlocker.unblock();
    emit nodeChanged();
}

} // namespace lockscope
